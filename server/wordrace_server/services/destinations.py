"""What a code stands for, so that one box can take any link."""

from dataclasses import dataclass

from wordrace.protocol import Destination
from wordrace.refusals import NotFound
from wordrace.rules.game import Game
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import digest, read_code
from wordrace_server.services.limits import Limits
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CHALLENGE, GAME, LATEST, LEAGUE, MATCH, TRANSFER

#: One request follows a chain of rematches this far. The answer can be asked about in turn.
_MAX_REMATCHES = 200


@dataclass
class Destinations:
    _store: Store
    _limits: Limits

    async def find(self, caller: Caller, typed: str) -> Destination:
        await self._limits.before_code(caller.address)
        if id := read_code(typed):
            if stored := await self._store.read(GAME, id):
                return Destination(
                    GAME.name, id, await self._latest(stored.game), stored.game.match
                )
            match = await self._store.read(MATCH, id)
            latest = await self._store.read(LATEST, (match and match.match.first) or id)
            if match or latest:
                return Destination(MATCH.name, id, latest or id)
            for kind in (CHALLENGE, LEAGUE):
                if await self._store.existing(kind, [id]):
                    return Destination(kind.name, id)
            if await self._store.existing(TRANSFER, [digest(id)]):
                raise NotFound(
                    "That code is for signing in, not for joining", reason="sign_in_code"
                )
        unknown = NotFound("There is no such code. Check it for a slip", reason="no_such_code")
        await self._limits.wrong_code(caller.address, unknown)

    async def _latest(self, game: Game) -> str:
        """Nobody can play a cancelled rematch, so the round before it is the latest."""
        for _ in range(_MAX_REMATCHES):
            following = await self._store.read(GAME, game.rematch) if game.rematch else None
            if following is None or following.game.status == "cancelled":
                break
            game = following.game
        return game.id
