"""Results as files."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

import msgspec

from wordrace.protocol import RoundResult
from wordrace.protocol.match_viewing import round_result
from wordrace.refusals import BadRequest, RateLimited, Unavailable
from wordrace.rules.match.state import Played
from wordrace.rules.match.teams import NAMES
from wordrace.tables import csv_file, markdown_table, markdown_text
from wordrace_server.services.reports.ledgers import Ledger
from wordrace_server.services.reports.packed import Packed
from wordrace_server.services.turns import Turns
from wordrace_server.services.worker import Worker

_CSV_HEADER = "round,word,player_id,name,status,guesses,seconds,place,points".split(",")  # noqa: SIM905
#: A part of a file holds ten rounds, or as many as have about this many boards.
_ROUNDS_AT_ONCE, _BOARDS_AT_ONCE = 10, 2000
#: After a part, the node rests for this share of the time that it took. Without that, a player's
#: command would wait for another part at each of its round trips to Redis.
_REST = 0.25
#: Of a report or a workbook. Both are well within what a sheet can hold.
MAX_BOARDS, MAX_ROUNDS = 500_000, 5000


class Exports(Worker):
    """Results can be of any length, and most are public. So a node makes a few rounds' worth at a
    time, for one reader at a time, and only as fast as they are read. A report or a workbook needs
    every round at once, so the worker process makes it.
    """

    def __init__(self) -> None:
        super().__init__(queue_limit=8, niceness=10)
        self._addresses = Turns()
        self._turn = asyncio.Lock()

    async def as_json(
        self, address: str, ledger: Ledger, boards: bool = True
    ) -> AsyncIterator[bytes]:
        if not boards:
            ledger = replace(ledger, read=ledger.read_words)
        opening = msgspec.json.encode(ledger.table).removesuffix(b"]}")  # `rounds` comes last
        return await self._download(address, ledger, opening, _json_rounds, b"]}")

    async def as_csv(self, address: str, ledger: Ledger) -> AsyncIterator[bytes]:
        """A row for each player in each round."""
        header = [*_CSV_HEADER, "team"] if ledger.table.teams else _CSV_HEADER
        return await self._download(address, ledger, csv_file(header, ()), _csv_rows)

    async def as_report(self, address: str, ledger: Ledger) -> bytes:
        return await self._compile(address, ledger, Packed.report)

    async def as_workbook(
        self, address: str, ledger: Ledger, text: Mapping[str, str], date: datetime
    ) -> bytes:
        return await self._compile(address, ledger, partial(Packed.workbook, text=text, date=date))

    async def _compile(
        self, address: str, ledger: Ledger, make: Callable[[Packed], bytes]
    ) -> bytes:
        if len(ledger.rounds) > MAX_ROUNDS or len(ledger.rounds) * len(ledger.names) > MAX_BOARDS:
            raise BadRequest(
                "These results are too long for a report or a workbook. The CSV has them all",
                reason="results_too_long",
            )
        async with self._turn_of([address]):
            packed = Packed(msgspec.msgpack.encode(ledger.table), [])
            for numbers in _batches(ledger):
                packed.parts.append(await self._part(address, ledger, numbers, _packed))
            return await self._call(partial(make, packed))

    async def _download(
        self,
        address: str,
        ledger: Ledger,
        opening: bytes,
        encode: Callable[[list[RoundResult]], bytes],
        closing: bytes = b"",
    ) -> AsyncIterator[bytes]:
        def encoded(played: dict[int, Played]) -> bytes:
            return encode([round_result(*each, ledger.names) for each in played.items()])

        part, batches = partial(self._part, address, ledger, encode=encoded), _batches(ledger)
        # The first is made before the answer begins, while a failure can still be a refusal.
        first = await part(next(batches))

        async def parts() -> AsyncIterator[bytes]:
            yield opening + first
            for numbers in batches:
                yield await part(numbers)
            yield closing

        return parts()

    async def _part(
        self,
        address: str,
        ledger: Ledger,
        numbers: range,
        encode: Callable[[dict[int, Played]], bytes],
    ) -> bytes:
        async with self._addresses.of(address), self._turn:
            began = time.thread_time()
            part = encode(await ledger.read(numbers))
            await asyncio.sleep(_REST * (time.thread_time() - began))
            return part

    def _busy(self) -> RateLimited:
        return RateLimited(
            "Too many reports are being made. Try again in a few seconds", 5, reason="reports_busy"
        )

    def _stopped(self) -> Unavailable:
        return Unavailable("The report could not be made. Try again", reason="report_stopped")


def _batches(ledger: Ledger) -> Iterator[range]:
    """At least one, even if it is empty."""
    step = min(_ROUNDS_AT_ONCE, _BOARDS_AT_ONCE // (len(ledger.names) + 1) + 1)
    return (ledger.rounds[at : at + step] for at in range(0, len(ledger.rounds) or 1, step))


def _packed(played: dict[int, Played]) -> bytes:
    return msgspec.msgpack.encode([*played.values()])


def as_markdown(ledger: Ledger) -> bytes:
    """The standings."""
    table, rounds = ledger.table, len(ledger.rounds)
    header = ("Place", "Name", "Points", "Wins", "Solved", *["Team"] * bool(table.teams))
    rows: Iterable[Sequence[str | int]] = (
        (s.place, s.name, s.points, s.wins, s.solved, *_team(s.team)) for s in table.standings
    )
    kind = "challenge" if table.scoring == "solved" else "match"
    teams = [(team.place, team.name, team.points) for team in table.teams]
    return (
        f"# {markdown_text(table.title or f'Wordrace {kind} {table.id}')}\n\n"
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
