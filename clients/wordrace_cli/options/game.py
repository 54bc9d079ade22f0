"""The options that the playing commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

_WORD_OPTIONS = [
    click.option("--hard", is_flag=True, help="Guesses must use the hints revealed."),
    click.option("--ultra", is_flag=True, help="Every guess must be able to be the answer."),
    click.option(
        "--length", type=click.IntRange(2, 15), metavar="N", help="Letters in the word (5)."
    ),
    click.option(
        "--max-guesses", type=click.IntRange(1, 20), metavar="N", help="Rows on the board (6)."
    ),
    click.option("--word", metavar="WORD", help="Choose the word. It counts for no statistic."),
    click.option(
        "--dictionary",
        metavar="NAME",
        help="One of the server's or, on this computer, a file: ANSWERS[,GUESSES].",
    ),
    click.option("--new", is_flag=True, help="Do not resume an unfinished game."),
]
_DISPLAY_OPTIONS = [
    click.option(
        "--plain",
        is_flag=True,
        envvar="WORDRACE_PLAIN",
        help="Lines of text, for screen readers. Automatic in a pipe.",
    ),
    click.option(
        "--high-contrast",
        is_flag=True,
        envvar="WORDRACE_HIGH_CONTRAST",
        help="Orange and blue tiles.",
    ),
]


def word_options(command: Command) -> Command:
    """Add --new, and the flags that `game_settings` reads."""
    for option in reversed(_WORD_OPTIONS):
        command = option(command)
    return command


def display_options(command: Command) -> Command:
    """Add `plain` and `high_contrast`."""
    for option in reversed(_DISPLAY_OPTIONS):
        command = option(command)
    return command


def refuse_flags(flags: dict[str, Any], reason: str) -> None:
    """Raise if any of these was given."""
    for name, value in flags.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"--{name.replace('_', '-')} {reason}")
