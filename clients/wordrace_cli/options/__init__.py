"""The options that several commands share."""

from collections.abc import Callable
from functools import reduce
from typing import Any

Decorator = Callable[[Any], Any]


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator, in the order that --help lists them."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)
