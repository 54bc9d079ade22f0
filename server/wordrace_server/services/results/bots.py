"""The bots that a host can add, with their ratings."""

import asyncio
from dataclasses import dataclass

from wordrace.protocol import BotList, ListedBot
from wordrace.rules.names import all_distinct
from wordrace_server.services.residents import Residents
from wordrace_server.services.results.ratings import Ratings, shown
from wordrace_server.store.commits import Store
from wordrace_server.store.records import HOUSE_SEATS, PLAYER

#: The most residents that are listed.
_LISTED = 200


@dataclass
class Bots:
    _store: Store
    _residents: Residents
    _ratings: Ratings
    _rated: bool

    async def listing(self) -> BotList:
        """Residents come in the order of their ids, so that two namesakes keep their numbers."""
        serving = sorted(await self._residents.serving())[:_LISTED]
        players = await self._store.read_each(PLAYER, serving)
        names = {id: bot.name for id, bot in (HOUSE_SEATS | players).items()}
        return BotList(
            await asyncio.gather(*map(self._listed, names, all_distinct(names.values())))
        )

    async def _listed(self, id: str, name: str) -> ListedBot:
        house, stored = id in HOUSE_SEATS, await self._ratings.of(id)
        rating = shown(stored)
        return ListedBot(
            id=id,
            name=name,
            house=house,
            rating=rating.rating if self._rated else None,
            deviation=round(stored.sigma) if self._rated else None,
            games=rating.games,
            provisional=rating.provisional,
            busy=not house and await self._residents.is_busy(id),
        )
