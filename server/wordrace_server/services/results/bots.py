"""The bots that a host can add, with their ratings, and the page of each."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import asdict, astuple

from wordrace.protocol import BotList, BotPage, LadderGame, ListedBot, Rivalry
from wordrace.refusals import NotFound
from wordrace.rules.names import DELETED, all_distinct
from wordrace_server.services.residents import Residents
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.ratings import Ratings, shown
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CAREER, HOUSE_SEATS, PLAYER, Career

#: The most residents that are listed.
_LISTED = 200


@dataclass
class Bots:
    _store: Store
    _residents: Residents
    _ratings: Ratings
    _leaderboards: Leaderboards
    _games_kept_ms: int

    async def listing(self) -> BotList:
        """Residents come in the order of their ids, so that two namesakes keep their numbers."""
        serving = sorted(await self._residents.serving())[:_LISTED]
        players = await self._store.read_each(PLAYER, serving)
        names = {id: bot.name for id, bot in (HOUSE_SEATS | players).items()}
        return BotList(
            await asyncio.gather(*map(self._listed, names, all_distinct(names.values())))
        )

    async def page(self, id: str) -> BotPage:
        self._leaderboards.check_shown()
        stored = await self._store.read(PLAYER, id) if id.isalnum() else None
        bot = HOUSE_SEATS.get(id) or stored
        if not (bot and bot.bot):
            raise NotFound("There is no bot at this link", reason="no_bot_here")
        online = id in HOUSE_SEATS or id in await self._residents.serving()
        career = await self._store.read(CAREER, id) or Career()
        names = await self._leaderboards.names({*career.against, *(m.rival for m in career.recent)})
        against = [
            Rivalry(rival, names[rival], *astuple(score))
            for rival, score in career.against.items()
            if rival in names
        ]
        return BotPage(
            **asdict(await self._listed(id, bot.name, online)),
            against=sorted(against, key=lambda r: (-r.won - r.drawn - r.lost, r.id)),
            recent=[
                LadderGame(m.game, m.rival, names.get(m.rival, DELETED), m.result, m.at)
                for m in career.recent
                if m.at > self._store.now() - self._games_kept_ms
            ],
        )

    async def _listed(self, id: str, name: str, online: bool = True) -> ListedBot:
        house, rated = id in HOUSE_SEATS, self._leaderboards.shown
        rating = shown(await self._ratings.of(id))
        return ListedBot(
            id=id,
            name=name,
            house=house,
            rating=rating.rating if rated else None,
            deviation=rating.deviation if rated else None,
            games=rating.games,
            provisional=rating.provisional,
            online=online,
            busy=online and not house and await self._residents.is_busy(id),
        )
