"""What each node tells the others, and the host, about itself."""

import os
import socket
from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import Struct

from wordrace.rules.spelling import Word
from wordrace_server.process.logs import log
from wordrace_server.process.version import VERSION
from wordrace_server.services.codes import digest
from wordrace_server.settings import ServerSettings
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import LEASE_MS
from wordrace_server.store.records import NODES, REPORT

_STOPPED = "stopped"


class NodeReport(Struct, frozen=True, kw_only=True):
    """`daily` is by the name of each flag."""

    id: str
    version: str
    host: str
    pid: int
    sockets: int
    daily: dict[str, str]


def daily_settings(settings: ServerSettings, order: Sequence[Word]) -> dict[str, str]:
    """What nodes must agree on, or players of one day get different puzzles."""
    spelt = " ".join(word.spelt for word in order)
    return {
        # A node that is given none follows the stored zone.
        **({"--daily-zone": settings.daily_zone} if settings.daily_zone else {}),
        "--daily-dictionary": settings.daily_dictionary,
        # Too short to confirm a guess at the words with.
        "--daily-order": f"list {digest(spelt)[:2]} of {len(order)} words" if order else "none",
        "--daily-start": settings.daily_start or "none",
    }


def disagreements(dailies: Iterable[dict[str, str]]) -> list[str]:
    values: dict[str, set[str]] = {}
    for flag, value in (pair for daily in dailies for pair in daily.items()):
        values.setdefault(flag, set()).add(value)
    return [
        f"The nodes disagree on {flag}: {' and '.join(sorted(found))}. Start them all alike."
        for flag, found in values.items()
        if len(found) > 1
    ]


async def running_nodes(store: Store) -> list[NodeReport]:
    """Oldest first. One that has just stopped is left out, though its lease still runs."""
    reports = await REPORT.read_each(store, sorted(await NODES.held(store)))
    running = (text for text in reports.values() if text != _STOPPED)
    return [msgspec.json.decode(text, type=NodeReport) for text in running]


class Reporter:
    def __init__(self, store: Store, daily: dict[str, str], sockets: Callable[[], int]) -> None:
        self._store = store
        self._daily = daily
        self._sockets = sockets
        self._said: list[str] = []

    async def report(self, node: str) -> None:
        """Renew this node's report, and log a disagreement with the others when it is new."""
        own = NodeReport(
            id=node,
            version=VERSION,
            host=socket.gethostname(),
            pid=os.getpid(),
            sockets=self._sockets(),
            daily=self._daily,
        )
        await REPORT.keep(self._store, {node: msgspec.json.encode(own).decode()}, LEASE_MS)
        found = disagreements(report.daily for report in await running_nodes(self._store))
        for problem in set(found) - set(self._said):
            log.error(problem)
        self._said = found

    async def withdraw(self, node: str) -> None:
        await REPORT.keep(self._store, {node: _STOPPED}, LEASE_MS)
