"""Results as files."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence

import msgspec

from wordrace.protocol import RoundResult
from wordrace.protocol.match_viewing import round_result
from wordrace.rules.match.teams import NAMES
from wordrace.tables import csv_file, markdown_table, markdown_text
from wordrace_server.services.reports.ledgers import Ledger
from wordrace_server.services.turns import Turns

_CSV_HEADER = "round,word,player_id,name,status,guesses,seconds,place,points".split(",")  # noqa: SIM905
#: A part of a file holds ten rounds, or as many as have about this many boards.
_ROUNDS_AT_ONCE, _BOARDS_AT_ONCE = 10, 2000


class Exports:
    """Results can be of any length, and most are public. So a node makes a few rounds' worth at a
    time, for one reader at a time, and only as fast as they are read.
    """

    def __init__(self) -> None:
        self._addresses = Turns()
        self._turn = asyncio.Lock()

    async def as_json(self, address: str, ledger: Ledger) -> AsyncIterator[bytes]:
        opening = msgspec.json.encode(ledger.table).removesuffix(b"]}")  # `rounds` comes last
        return await self._download(address, ledger, opening, _json_rounds, b"]}")

    async def as_csv(self, address: str, ledger: Ledger) -> AsyncIterator[bytes]:
        """A row for each player in each round."""
        header = [*_CSV_HEADER, "team"] if ledger.table.teams else _CSV_HEADER
        return await self._download(address, ledger, csv_file(header, ()), _csv_rows)

    async def _download(
        self,
        address: str,
        ledger: Ledger,
        opening: bytes,
        encode: Callable[[list[RoundResult]], bytes],
        closing: bytes = b"",
    ) -> AsyncIterator[bytes]:
        step = min(_ROUNDS_AT_ONCE, _BOARDS_AT_ONCE // (len(ledger.names) + 1) + 1)

        async def part(at: int) -> bytes:
            async with self._addresses.of(address), self._turn:
                await asyncio.sleep(0)
                played = await ledger.read(ledger.rounds[at : at + step])
                return encode([round_result(*each, ledger.names) for each in played.items()])

        # The first is made before the answer begins, while a failure can still be a refusal.
        first = await part(0)

        async def parts() -> AsyncIterator[bytes]:
            yield opening + first
            for at in range(step, len(ledger.rounds), step):
                yield await part(at)
            yield closing

        return parts()


def as_markdown(ledger: Ledger) -> bytes:
    """The standings."""
    table, rounds = ledger.table, len(ledger.rounds)
    header = ("Place", "Name", "Points", "Wins", "Solved", *["Team"] * bool(table.teams))
    rows: Iterable[Sequence[str | int]] = (
        (s.place, s.name, s.points, s.wins, s.solved, *_team(s.team)) for s in table.standings
    )
    teams = [(team.place, team.name, team.points) for team in table.teams]
    return (
        f"# {markdown_text(table.title or f'Wordrace match {table.id}')}\n\n"
        f"After {rounds} round{'' if rounds == 1 else 's'}.\n\n"
        + (markdown_table(("Place", "Team", "Points"), teams) + "\n" if teams else "")
        + markdown_table(header, rows)
    ).encode()


def _json_rounds(rounds: list[RoundResult]) -> bytes:
    return b"".join(b"," * (r.round > 1) + msgspec.json.encode(r) for r in rounds)


def _csv_rows(rounds: list[RoundResult]) -> bytes:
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
        for r in rounds
        for p in r.players
    )
    return csv_file((), rows).partition(b"\n")[2]


def _team(team: int | None) -> tuple[str, ...]:
    """The cell of a team, which only a match with teams has."""
    return (NAMES[team - 1],) if team else ()


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else ms / 1000
