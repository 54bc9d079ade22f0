"""What the worker process does with a ledger. It imports nothing that talks to the store."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

import msgspec

from wordrace.protocol import MatchResults
from wordrace.rules.match.state import Played
from wordrace_server.services.reports.teaching import report_of


@dataclass
class Packed:
    """A ledger in MessagePack, which is small, and passes between processes in one copy."""

    table: bytes
    #: Each is a list of rounds.
    parts: list[bytes]

    def __iter__(self) -> Iterator[Played]:
        for part in self.parts:
            yield from msgspec.msgpack.decode(part, type=list[Played])

    def report(self) -> bytes:
        return msgspec.json.encode(report_of(self._table(), self))

    def workbook(self, text: Mapping[str, str], date: datetime) -> bytes:
        from wordrace_server.services.reports.workbook import workbook_of

        return workbook_of(self._table(), self, text, date)

    def _table(self) -> MatchResults:
        return msgspec.msgpack.decode(self.table, type=MatchResults)
