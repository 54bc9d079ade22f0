"""`locust -f loadtests/locustfile.py --host URL`, from the root of the checkout."""

import logging
from argparse import ArgumentParser

from locust import events
from locust.env import Environment
from locust.runners import WorkerRunner

from loadtests.users.quick_match import QuickMatchBot, QuickMatchPlayer
from loadtests.users.races import Racers, ReconnectStorm, Spectators
from loadtests.users.solo import SoloPlayer

__all__ = [
    "QuickMatchBot",
    "QuickMatchPlayer",
    "Racers",
    "ReconnectStorm",
    "SoloPlayer",
    "Spectators",
]


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--other-hosts", default="", help="More nodes of the same server, separated by commas")
    add("--think", type=float, default=1.0, help="Mean seconds that a player takes over a guess")
    add("--patience", type=float, default=10.0, help="Seconds after which a view is missing")
    add("--audience", type=int, default=20, help="Sockets that watch each Spectators race")
    add("--storm-every", type=float, default=10.0, help="Seconds between reconnect storms")


def fail_if_nothing_was_played(environment: Environment, **_: object) -> None:
    headless = environment.parsed_options and environment.parsed_options.headless
    worker = isinstance(environment.runner, WorkerRunner)
    if headless and not worker and not environment.stats.total.num_requests:
        logging.error("No request was made")
        environment.process_exit_code = 1


events.init_command_line_parser.add_listener(add_options)  # type: ignore[no-untyped-call]
events.quitting.add_listener(fail_if_nothing_was_played)  # type: ignore[no-untyped-call]
