"""What was played in a match or a challenge, in one shape. In a challenge a round is a word."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import msgspec
from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import MatchResults, Pupil, Standing
from wordrace.protocol.match_viewing import match_table
from wordrace.refusals import Forbidden
from wordrace.rules.match.state import Placing, Played
from wordrace.rules.names import all_distinct
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.finding import Found, find
from wordrace_server.services.challenges.pupils import pupils_of
from wordrace_server.services.challenges.showing import Showing
from wordrace_server.services.games import attempts
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.commands import Matches
from wordrace_server.store.commits import Store
from wordrace_server.store.records import ATTEMPT, CHALLENGE_BOARD, GAME, ROUNDS, StoredTry

#: Other work goes on between batches of this many players.
_AT_ONCE = 25

_Try = tuple[str, StoredTry]
_Reading = Callable[[Sequence[int]], Awaitable[dict[int, Played]]]


class _Tries:
    """Whose tries there are at each word. Packed, they take a sixth of the memory."""

    def __init__(self) -> None:
        self.solved: Counter[str] = Counter()
        self._packed: defaultdict[int, list[bytes]] = defaultdict(list)

    def add(self, tries: Iterable[_Try]) -> None:
        by_word = defaultdict(list)
        for id, one in tries:
            by_word[one.word].append((id, one))
            self.solved[id] += one.status == "solved"
        for word, some in by_word.items():
            self._packed[word].append(msgspec.msgpack.encode(some))

    def at(self, word: int) -> list[_Try]:
        return [one for some in self._packed[word] for one in _unpack(some)]


_unpack = msgspec.msgpack.Decoder(list[_Try]).decode


@dataclass
class Ledger:
    """A `table` without its rounds, and a way to `read` any of those that are counted in it."""

    table: MatchResults
    rounds: range
    read: _Reading
    #: The same rounds without their placings, which are nearly all of the work and of the bytes.
    read_words: _Reading

    @cached_property
    def names(self) -> dict[str, str]:
        return {row.id: row.name for row in self.table.standings}


@dataclass
class Ledgers:
    _store: Store
    _limits: Limits
    _matches: Matches
    _showing: Showing

    async def of_match(self, caller: Caller, typed: str) -> Ledger:
        """A round that ends meanwhile is in neither the table nor the rounds."""
        live = await self._matches.read(caller, typed)
        assert live.value
        table = match_table(live.state, live.online, caller.id, live.value.expires_at)
        read = partial(ROUNDS.some, self._store, live.id)

        async def read_words(numbers: Sequence[int]) -> dict[int, Played]:
            return {n: replace(one, placings=()) for n, one in (await read(numbers)).items()}

        return Ledger(table, range(1, live.state.counted + 1), read, read_words)

    async def of_challenge(self, caller: Caller, typed: str) -> Ledger:
        """A solved word is worth a point, and a word's places go by guesses."""
        id, challenge, _ = found = await find(self._store, self._limits, caller, typed)
        if not await self._showing.sees_others(caller, found):
            raise Forbidden("These results are not open to you", reason="not_your_results")
        pupils, tries = await (self._of_homework if challenge.is_homework else self._of_word)(found)

        async def read_words(numbers: Sequence[int]) -> dict[int, Played]:
            language = challenge.settings.language
            return {n: Played("", challenge.words[n - 1], (), language) for n in numbers}

        async def read(numbers: Sequence[int]) -> dict[int, Played]:
            words = (await read_words(numbers)).items()
            return {n: replace(one, placings=_placings(tries.at(n - 1))) for n, one in words}

        table = MatchResults(
            id=id,
            title=challenge.title,
            status="finished" if challenge.is_closed(self._store.now()) else "playing",
            scoring="solved",
            standings=_standings(pupils, tries.solved),
            expires_at=challenge.expires_at,
            date=challenge.made_at or self._store.now(),
            rounds=[],
        )
        return Ledger(table, range(1, len(challenge.words) + 1), read, read_words)

    async def _of_homework(self, found: Found) -> tuple[list[Pupil], _Tries]:
        pupils = await pupils_of(self._store, found.id)
        tries = _Tries()
        for at in range(0, len(pupils), _AT_ONCE):
            ids = {f"{found.id}-{pupil.id}": pupil.id for pupil in pupils[at : at + _AT_ONCE]}
            stored = await self._store.read_each(ATTEMPT, ids)
            tries.add((ids[id], one) for id, attempt in stored.items() for one in attempt.tries)
        return pupils, tries

    async def _of_word(self, found: Found) -> tuple[list[Pupil], _Tries]:
        ids, now = [*await CHALLENGE_BOARD.scores(self._store, found.id)], self._store.now()
        games = []
        for at in range(0, len(ids), _AT_ONCE):
            stored = await self._store.read_each(GAME, ids[at : at + _AT_ONCE])
            games += [rules.advance(one.game, now) for one in stored.values()]
        games.sort(key=lambda game: game.starts_at or 0)
        seats = [game.seats[0] for game in games]
        names = all_distinct(seat.name for seat in seats)
        pupils = [Pupil(s.id, name, s.bot, 0, 0) for s, name in zip(seats, names, strict=True)]
        tries = _Tries()
        tries.add((game.host, attempts.try_of(game)) for game in games if game.over)
        return pupils, tries


def _placings(tries: Iterable[_Try]) -> tuple[Placing, ...]:
    ranked = sorted((t.guesses if t.status == "solved" else 99, id, t) for id, t in tries)
    ranks = [rank for rank, _, _ in ranked]
    return tuple(
        Placing(
            id,
            t.status,
            t.guesses,
            t.ms,
            bisect_left(ranks, rank) + 1,
            int(t.status == "solved"),
            None,
            t.wrong,
        )
        for rank, id, t in ranked
    )


def _standings(pupils: list[Pupil], solved: Counter[str]) -> list[Standing]:
    """Counted from the same tries as the rounds, so that the two agree while people play on."""
    pupils = sorted(pupils, key=lambda pupil: -solved[pupil.id])
    ranks = [-solved[pupil.id] for pupil in pupils]
    return [
        Standing(
            p.id,
            p.name,
            p.bot,
            bisect_left(ranks, rank) + 1,
            -rank,
            0,
            -rank,
            False,
            False,
            False,
            False,
        )
        for p, rank in zip(pupils, ranks, strict=True)
    ]
