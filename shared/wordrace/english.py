"""Numbers and lists, as they are written in an English sentence."""

import math
from string import Formatter
from typing import Any

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def ordinal(number: int) -> str:
    """1st, 2nd, 3rd, 11th."""
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


def duration(seconds: float) -> str:
    """40 seconds, 11 minutes, 3 hours. It is rounded up, so whoever waits that long is in time."""
    units = (("day", 86_400), ("hour", 3600), ("minute", 60))
    unit, size = next((each for each in units if seconds >= 2 * each[1]), ("second", 1))
    count = max(1, math.ceil(seconds / size))
    return f"{count} {unit}{'s' * (count != 1)}"


class _Sentence(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "nth":
            return ordinal(value)
        if format_spec == "spelled":
            return _NUMBERS[value - 1] if value <= len(_NUMBERS) else str(value)
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return format(value, format_spec)


def sentence(template: str, values: dict[str, Any]) -> str:
    """Fill in a template. `{n:nth}` gives 2nd, `{n:spelled}` gives two, and a list has commas."""
    return _Sentence().vformat(template, (), values)
