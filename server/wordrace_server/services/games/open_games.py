"""Each player's unfinished games.

A game and its players may be in different slots. Then an entry is written before the seat is, and
every reader checks it against the game.
"""

import asyncio
from collections.abc import Iterable
from functools import partial

from wordrace.refusals import RateLimited
from wordrace.rules import advance
from wordrace.rules.game import Game
from wordrace.rules.timing import BOARD_IDLE_MS
from wordrace_server.services.turns import Turns
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import partition
from wordrace_server.store.records import GAME, OPEN, PLAYED

#: An entry without its seat is dropped only after this long: the seat may be on its way.
_GRACE_MS = 60_000


class OpenGames:
    def __init__(self, store: Store, settings: ServerSettings) -> None:
        self._store = store
        self._games_kept_ms = settings.game_ms
        self._limit = settings.limit_open_games if settings.rate_limits else None
        #: Held from the check of a player's limits until they are seated, or a burst of commands
        #: would all pass it. Each other node can still let one more in at the same moment.
        self.turns = Turns()

    async def add(self, change: Change, players: Iterable[str], game: str) -> None:
        """List a game that `change` seats these players in."""
        elsewhere = []
        for player in players:
            listing = partial(OPEN.add, id=player, member=game, score=change.now)
            if partition(player) == partition(game):
                listing(change)
            else:
                elsewhere.append(self._store.write(listing))
        await asyncio.gather(*elsewhere)

    async def note_removed(self, change: Change, game: Game) -> None:
        """A race keeps the names of those who were kicked, so a deletion must find it."""
        until = change.now + BOARD_IDLE_MS + self._games_kept_ms
        listings = (
            partial(PLAYED.add, id=id, member=game.id, score=until) for id in game.roster.removed
        )
        await asyncio.gather(*map(self._store.write, listings))

    async def remove(self, player: str, *games: str) -> None:
        await self._store.write(lambda change: OPEN.remove(change, player, *games))

    async def check_room_for_one_more(self, player: str) -> None:
        if self._limit is None or await OPEN.size(self._store, player) < self._limit:
            return
        if len(await self.unfinished(player)) >= self._limit:
            raise RateLimited(
                "You have {most} unfinished games. Finish or resign one first",
                10,
                reason="too_many_games",
                most=self._limit,
            )

    async def unfinished(self, player: str) -> list[str]:
        """Without a quick match that has not reached them: a menu that read it would bind them."""
        now, games = self._store.now(), await self.uncounted(player)
        return [g.id for g in games if player not in g.unseen and not advance(g, now).over]

    async def uncounted(self, player: str) -> list[Game]:
        """The player's games, oldest first, until their results have been applied."""
        added = await OPEN.scores(self._store, player)
        stored = await self._store.read_each(GAME, added)
        games = {id: one.game for id, one in stored.items() if player in one.game.roster.ids}
        unneeded_since = {id: at for id, at in added.items() if id not in games}
        unneeded_since |= {id: game.active_at for id, game in games.items() if game.over}
        if stale := [id for id, at in unneeded_since.items() if self._store.now() - at > _GRACE_MS]:
            await self.remove(player, *stale)
        return list(games.values())
