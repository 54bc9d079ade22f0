"""What a match gives out besides its view: its results, and the words to come."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence

import msgspec

from wordrace.protocol import MatchResults, MatchWords
from wordrace.protocol.match_viewing import match_results
from wordrace.refusals import Forbidden
from wordrace.rules.match.state import Match
from wordrace.rules.match.teams import NAMES
from wordrace.tables import csv_file, markdown_table, markdown_text
from wordrace_server.services.caller import Caller
from wordrace_server.services.matches.commands import Matches
from wordrace_server.services.turns import Turns
from wordrace_server.store.commits import Store
from wordrace_server.store.records import ROUNDS, SUPPLY

_CSV_HEADER = "round,word,player_id,name,status,guesses,seconds,place,points".split(",")  # noqa: SIM905
_ROUNDS_AT_ONCE = 10

#: The id of a match, and a file in parts.
Download = tuple[str, AsyncIterator[bytes]]


class Exports:
    """Results can be of any length, and most are public. So a node makes a few rounds' worth at a
    time, for one reader at a time, and only as fast as they are read.
    """

    def __init__(self, store: Store, matches: Matches) -> None:
        self._store = store
        self._matches = matches
        self._addresses = Turns()
        self._turn = asyncio.Lock()

    async def as_json(self, caller: Caller, typed: str) -> Download:
        match, table = await self._table(caller, typed)
        opening = msgspec.json.encode(table).removesuffix(b"]}")  # `rounds` comes last
        return await self._download(caller, match, opening, _json_rounds, b"]}")

    async def as_csv(self, caller: Caller, typed: str) -> Download:
        """A row for each player in each round."""
        match, _ = await self._table(caller, typed)
        header = [*_CSV_HEADER, "team"] if match.teams else _CSV_HEADER
        return await self._download(caller, match, csv_file(header, ()), _csv_rows)

    async def as_markdown(self, caller: Caller, typed: str) -> tuple[str, bytes]:
        """The standings."""
        match, table = await self._table(caller, typed)
        header = ("Place", "Name", "Points", "Wins", "Solved", *["Team"] * bool(match.teams))
        rows: Iterable[Sequence[str | int]] = (
            (s.place, s.name, s.points, s.wins, s.solved, *_team(s.team)) for s in table.standings
        )
        teams = [(team.place, team.name, team.points) for team in table.teams]
        text = (
            f"# {markdown_text(match.title or f'Wordrace match {match.id}')}\n\n"
            f"After {match.counted} round{'' if match.counted == 1 else 's'}.\n\n"
            + (markdown_table(("Place", "Team", "Points"), teams) + "\n" if teams else "")
            + markdown_table(header, rows)
        )
        return match.id, text.encode()

    async def words_to_come(self, caller: Caller, typed: str) -> MatchWords:
        id = (await self._matches.read(caller, typed)).id
        supply = await self._store.read(SUPPLY, id)
        if supply is None or not supply.own or supply.by != caller.player.id:
            raise Forbidden(
                "Only whoever gave a match its words can see them", reason="not_your_words"
            )
        return MatchWords([word.spelt for word in supply.own if word.tiles not in supply.used])

    async def _table(self, caller: Caller, typed: str) -> tuple[Match, MatchResults]:
        """It is taken first: a round that ends meanwhile is in neither it nor the rounds."""
        live = await self._matches.read(caller, typed)
        assert live.value
        match, online = live.state, live.online
        return match, match_results(match, {}, online, caller.id, live.value.expires_at)

    async def _download(
        self,
        caller: Caller,
        match: Match,
        opening: bytes,
        encode: Callable[[MatchResults], bytes],
        closing: bytes = b"",
    ) -> Download:
        numbers = range(1, match.counted + 1)

        async def part(at: int) -> bytes:
            async with self._addresses.of(caller.address), self._turn:
                played = await ROUNDS.some(self._store, match.id, numbers[at:][:_ROUNDS_AT_ONCE])
                return encode(match_results(match, played, viewer=caller.id))

        # The first is made before the answer begins, while a failure can still be a refusal.
        first = await part(0)

        async def parts() -> AsyncIterator[bytes]:
            yield opening + first
            for at in range(_ROUNDS_AT_ONCE, len(numbers), _ROUNDS_AT_ONCE):
                yield await part(at)
            yield closing

        return match.id, parts()


def _json_rounds(results: MatchResults) -> bytes:
    return b"".join(b"," * (r.round > 1) + msgspec.json.encode(r) for r in results.rounds)


def _csv_rows(results: MatchResults) -> bytes:
    rows = (
        (
            r.round,
            r.answer_spelling,
            p.id,
            p.name,
            p.status,
            p.guesses,
            _seconds(p.ms),
            p.place,
            p.points,
            *_team(p.team),
        )
        for r in results.rounds
        for p in r.players
    )
    return csv_file((), rows).partition(b"\n")[2]


def _team(team: int | None) -> tuple[str, ...]:
    """The cell of a team, which only a match with teams has."""
    return (NAMES[team - 1],) if team else ()


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else ms / 1000
