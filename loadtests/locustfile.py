"""`locust -f loadtests/locustfile.py --host URL`, from the root of the checkout."""

import logging

from locust import events
from locust.env import Environment
from locust.runners import WorkerRunner

from loadtests.users.daily import DailyRush
from loadtests.users.matches import BotTournament, Classroom
from loadtests.users.options import add_options
from loadtests.users.quick_match import QuickMatchBot, QuickMatchPlayer
from loadtests.users.races import Racers, ReconnectStorm, Spectators
from loadtests.users.solo import SoloPlayer

__all__ = [
    "BotTournament",
    "Classroom",
    "DailyRush",
    "QuickMatchBot",
    "QuickMatchPlayer",
    "Racers",
    "ReconnectStorm",
    "SoloPlayer",
    "Spectators",
]


def fail_if_nothing_was_played(environment: Environment, **_: object) -> None:
    headless = environment.parsed_options and environment.parsed_options.headless
    worker = isinstance(environment.runner, WorkerRunner)
    if headless and not worker and not environment.stats.total.num_requests:
        logging.error("No request was made")
        environment.process_exit_code = 1


events.init_command_line_parser.add_listener(add_options)  # type: ignore[no-untyped-call]
events.quitting.add_listener(fail_if_nothing_was_played)  # type: ignore[no-untyped-call]
