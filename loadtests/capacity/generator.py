"""A process that runs locust's users as it is ordered to, until its one connection is closed."""

import gc
import socket
import time
from argparse import ArgumentParser
from typing import Any

import gevent
import msgspec
from gevent.pool import Group
from locust.env import Environment

from loadtests import locustfile
from loadtests.capacity.tally import Order, Tally
from loadtests.processes import LOOPBACK
from loadtests.users.options import add_options

#: How long this takes depends on who else comes, and not on the server's speed.
_NOT_A_DELAY = "queue to match"
_TICK_SECONDS = 0.02


class Generator:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._users = Group()
        self._tally = Tally()
        environment.events.request.add_listener(self._note)  # type: ignore[no-untyped-call]
        gevent.spawn(self._watch_lag)

    def obey(self, order: Order) -> Tally:
        for number, kind in enumerate(order.users):
            gevent.spawn_later(order.seconds * number / len(order.users), self._begin, kind)
        tally, self._tally = self._tally, Tally()
        return tally

    def _begin(self, kind: str) -> None:
        user = getattr(locustfile, kind)(self._environment)
        user.host = self._environment.host
        user.start(self._users)

    def _note(
        self, name: str, response_time: float, exception: object, context: dict[str, str], **_: Any
    ) -> None:
        if exception:
            self._tally.failures.append(f"{name}: {exception}")
        elif name.endswith("guess to reply"):
            self._tally.guesses += 1
        if name != _NOT_A_DELAY:
            self._tally.waits.setdefault(context["user"], []).append(response_time)

    def _watch_lag(self) -> None:
        while True:
            due = time.perf_counter() + _TICK_SECONDS
            time.sleep(_TICK_SECONDS)
            self._tally.lags.append(max(0, time.perf_counter() - due) * 1000)


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--host", required=True)
    parser.add_argument("--orders", type=int, required=True, help="The port that gives them")
    add_options(parser)
    options = parser.parse_args()
    generator = Generator(Environment(host=options.host, parsed_options=options))
    # A full collection among thousands of users is a pause that would be timed as the server's.
    gc.freeze()
    gc.set_threshold(50_000, 20, 1000)
    with socket.create_connection((LOOPBACK, options.orders)) as link, link.makefile("rb") as lines:
        for line in lines:
            tally = generator.obey(msgspec.json.decode(line, type=Order))
            link.sendall(msgspec.json.encode(tally) + b"\n")


if __name__ == "__main__":
    main()
