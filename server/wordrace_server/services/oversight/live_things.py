"""The games and matches that are not over, and ending one. Nothing here shows a word."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from wordrace.refusals import NotFound
from wordrace.rules import timing
from wordrace.rules.game import Game
from wordrace.rules.match.entry import ended
from wordrace.rules.match.state import Match
from wordrace.rules.timing import cancelled
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.codes import read_code
from wordrace_server.services.games.live_game import LiveGames
from wordrace_server.services.matches.live_match import LiveMatches
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import GAME, MATCH

_NEVER = 2**53


class LiveThing(Struct, frozen=True, kw_only=True):
    """`kind` is game or match. `mode` is a match's scoring, and `match` is set for its round."""

    id: str
    kind: str
    mode: str
    status: str
    round: int
    players: list[str]
    active_at: int
    match: str | None = None


@dataclass
class LiveThings:
    _store: Store
    _games: LiveGames
    _matches: LiveMatches

    async def listing(self) -> list[LiveThing]:
        """The most recently active first."""
        # Every game that is not over has a timer, which spares reading all the finished ones.
        ids = [id for kind, id in await self._store.due(_NEVER, -1) if kind == GAME.name]
        things = [_of_game(one.game) for one in (await self._store.read_each(GAME, ids)).values()]
        async for batch in self._store.read_all(MATCH):
            things += [_of_match(one.match) for one in batch.values() if not one.match.over]
        return sorted(things, key=lambda thing: -thing.active_at)

    async def end(self, typed: str) -> LiveThing:
        """A game ends as its clock would end it, and a match as its host would."""

        async def end_game(game: Game, change: Change) -> Game:
            if game.status == "lobby":
                return cancelled(game, change.now)
            return timing.closed(game, change.now)

        async def end_match(match: Match, change: Change) -> Match:
            return match if match.over else ended(match)

        if id := read_code(typed):
            with suppress(NoSuchRecord):
                return _of_game(await self._games.get(id).change(end_game))
            with suppress(NoSuchRecord):
                return _of_match(await self._matches.get(id).change(end_match))
        raise NotFound("There is no such code. Check it for a slip", reason="no_such_code")


def _of_game(game: Game) -> LiveThing:
    return LiveThing(
        id=game.id,
        kind="game",
        mode="challenge" if game.challenge else game.settings.mode,
        status=game.status,
        round=game.round,
        players=[seat.name for seat in game.seats],
        active_at=game.active_at,
        match=game.match,
    )


def _of_match(match: Match) -> LiveThing:
    return LiveThing(
        id=match.id,
        kind="match",
        mode=match.scoring,
        status=match.status,
        round=match.round,
        players=[member.name for member in match.roster.staying],
        active_at=match.active_at,
    )
