"""Each player's unfinished games.

A game and its players are in different slots, so an entry is written before the seat is, and
every reader checks it against the game.
"""

from wordrace.refusals import RateLimited
from wordrace.rules import Game, advance
from wordrace_server.services.context import Context
from wordrace_server.store.commits import Commit
from wordrace_server.store.records import GAME, OPEN

#: An entry without its seat is dropped only after this long: the seat may be on its way.
_GRACE_MS = 60_000


class OpenGames:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def add_to(self, commit: Commit, player: str, game: str) -> None:
        key = self._context.keys.of(OPEN, player)
        commit.run("ZADD", key, self._context.now(), game)
        commit.run("PEXPIREAT", key, self._context.now() + self._context.settings.player_ms)

    async def add(self, player: str, game: str) -> None:
        commit = Commit()
        self.add_to(commit, player, game)
        await self._store.commit(commit)

    async def check_room_for_one_more(self, player: str) -> None:
        settings = self._context.settings
        if not settings.rate_limits:
            return
        limit = settings.limit_open_games
        listed = await self._store.call("ZCARD", self._context.keys.of(OPEN, player))
        if listed >= limit and len(await self.unfinished(player)) >= limit:
            raise RateLimited(f"You have {limit} unfinished games. Finish or resign one first", 10)

    async def unfinished(self, player: str) -> list[str]:
        now = self._context.now()
        return [game.id for game in await self.uncounted(player) if not advance(game, now).over]

    async def uncounted(self, player: str) -> list[Game]:
        """The player's games, oldest first, until their results have been applied."""
        key = self._context.keys.of(OPEN, player)
        reply = await self._store.call("ZRANGE", key, 0, -1, "WITHSCORES")
        added = {id.decode(): float(at) for id, at in zip(reply[::2], reply[1::2], strict=True)}
        games = []
        for id, (_, _, stored) in zip(added, await self._store.read_each(GAME, added), strict=True):
            seated = stored is not None and player in stored.game.members
            if stored and seated:
                games.append(stored.game)
            changed_at = stored.game.active_at if stored and seated else added[id]
            stale = self._context.now() - changed_at > _GRACE_MS
            if stale and (not seated or (stored and stored.game.over)):
                await self._store.write("ZREM", key, id)
        return games
