"""Numbers and lists, as they are written in an English sentence."""

from string import Formatter
from typing import Any

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def ordinal(number: int) -> str:
    """1st, 2nd, 3rd, 11th."""
    suffix = (
        "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
    return f"{number}{suffix}"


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
