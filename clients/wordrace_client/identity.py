"""A player together with the token that proves it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Identity:
    id: str
    name: str
    bot: bool
    token: str = field(repr=False)
