"""What a generator is told, and what it answers. Each is one line of JSON."""

from msgspec import Struct, field


class Order(Struct):
    """Begin these users, evenly over `seconds`. An order of none only asks for the tally."""

    users: list[str] = field(default_factory=list)
    seconds: float = 0


class Tally(Struct):
    """What has happened since the last order. `waits` are by kind of user, and times are in ms."""

    waits: dict[str, list[float]] = field(default_factory=dict)
    lags: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    guesses: int = 0
