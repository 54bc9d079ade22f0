"""The generator processes, as one crowd of users that can be made larger."""

import select
import socket
import sys
from collections import Counter
from collections.abc import Iterable

import msgspec

from loadtests.capacity.plan import Plan
from loadtests.capacity.tally import Order, Tally
from loadtests.processes import LOOPBACK, Failure, Process
from loadtests.servers import Servers

_ANSWER_SECONDS = 15


class GeneratorStopped(Failure):
    pass


class Crowd:
    def __init__(self, servers: Servers, plan: Plan) -> None:
        self.processes: list[Process] = []
        self._links: list[socket.socket] = []
        self._users: Counter[str] = Counter()
        listener = servers.enter_context(socket.create_server((LOOPBACK, 0)))
        command = [
            *(sys.executable, "-m", "loadtests.capacity.generator"),
            *("--orders", str(listener.getsockname()[1]), "--think", str(plan.think)),
            *("--host", servers.urls[0], "--other-hosts", ",".join(servers.urls[1:])),
            # So that every window holds one of each.
            *("--midnight-every", str(plan.window), "--storm-every", str(plan.window)),
        ]
        for number in range(plan.generators):
            log = servers.folder / f"generator-{number + 1}.log"
            self.processes.append(servers.enter_context(Process(command, log)))
        for process in self.processes:
            process.wait_until(lambda: bool(select.select([listener], [], [], 0)[0]))
            self._links.append(servers.enter_context(listener.accept()[0]))
            self._links[-1].settimeout(_ANSWER_SECONDS)

    def grow_to(self, users: Counter[str], seconds: float) -> list[Tally]:
        """Each kind is dealt round the generators, and comes evenly over the time."""
        new = users - self._users
        orders: list[list[tuple[float, str]]] = [[] for _ in self._links]
        turn = self._users.total()
        for kind, count in new.items():
            for number in range(count):
                orders[turn % len(orders)].append((number / count, kind))
                turn += 1
        self._users = users
        return self._ask(Order([kind for _, kind in sorted(each)], seconds) for each in orders)

    def tally(self) -> list[Tally]:
        return self._ask(Order() for _ in self._links)

    def check(self) -> None:
        try:
            for process in self.processes:
                process.check()
        except Failure as failure:
            raise GeneratorStopped(str(failure)) from None

    def _ask(self, orders: Iterable[Order]) -> list[Tally]:
        tallies = []
        try:
            for link, order in zip(self._links, orders, strict=True):
                link.sendall(msgspec.json.encode(order) + b"\n")
            for link in self._links:
                with link.makefile("rb") as lines:
                    tallies.append(msgspec.json.decode(lines.readline(), type=Tally))
        except (OSError, msgspec.DecodeError) as error:
            self.check()
            raise GeneratorStopped(f"a generator did not answer: {error}") from None
        return tallies
