"""What a capacity run is asked to do: who plays, and how the load rises."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from loadtests.users.options import PLAYERS

#: Bots are left out: they never pause, so a few of them take whatever CPU there is.
DEFAULT_MIX = "DailyRush=4,SoloPlayer=2,Racers=2,QuickMatchPlayer=1,Classroom=1"


@dataclass(frozen=True)
class Plan:
    p99: float
    mix: Mapping[str, float]
    think: float
    start: int
    growth: float
    max_players: int
    max_seconds: float
    ramp: float
    window: float
    nodes: int
    generators: int
    fsync: str


def read_mix(text: str) -> dict[str, float]:
    """Each kind's share of the players. The shares add up to 1."""
    weights = {}
    for part in text.split(","):
        kind, given, number = (piece.strip() for piece in part.partition("="))
        if kind not in PLAYERS:
            raise ValueError(f"{kind!r} is not a kind of user. Choose from {', '.join(PLAYERS)}")
        if kind in weights:
            raise ValueError(f"{kind} is named twice")
        try:
            weights[kind] = float(number) if given else 1
        except ValueError:
            weights[kind] = 0
        if not 0 < weights[kind] < math.inf:
            raise ValueError(f"The share of {kind} must be a number above 0, not {number!r}")
    return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}


def players_in(users: Mapping[str, int]) -> int:
    return sum(PLAYERS[kind] * count for kind, count in users.items())


def loads(mix: Mapping[str, float], start: int, growth: float, most: int) -> Iterator[Counter[str]]:
    """The users of each step. They only ever grow, and never hold more than `most` players."""
    users: Counter[str] = Counter()
    target = start
    while True:
        before = players_in(users)
        while players_in(users) < target:
            fitting = [kind for kind in mix if players_in(users) + PLAYERS[kind] <= most]
            if not fitting:
                break
            users[min(fitting, key=lambda kind: users[kind] * PLAYERS[kind] / mix[kind])] += 1
        if players_in(users) == before:
            return
        yield users.copy()
        target = math.ceil(players_in(users) * growth)
