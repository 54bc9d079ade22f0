"""A game's settings as flags, and how a game is shown.

A flag that is named after a field of `wordrace.rules.Options` reaches the server as that setting.
"""

import datetime
from functools import cached_property, partial
from typing import Any, Literal

import click
from click import option

from wordrace_cli.options import together


class _Setting(click.Option):
    """Takes what its field of `Options` or `NewMatch` takes.

    That is looked up on first use, so that `wordrace --help` need not import the rules.
    """

    def __init__(self, *args: Any, field: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._field = field or self.name
        del self.type

    @cached_property
    def type(self) -> click.ParamType[Any]:  # type: ignore[override]
        from wordrace.protocol import NewMatch
        from wordrace.rules import Options
        from wordrace.validation import allowed

        _, least, most, choices = (allowed(Options) | allowed(NewMatch))[self._field]
        return click.Choice(choices) if choices else click.IntRange(least, most)


setting = partial(option, cls=_Setting)


def _known_language(_: click.Context, __: click.Parameter, code: str | None) -> str | None:
    if code is None:
        return None
    from wordrace.refusals import BadRequest
    from wordrace.rules.languages import spelling_of

    try:
        spelling_of(code)
    except BadRequest as refusal:
        raise click.BadParameter(refusal.detail) from None
    return code.strip().lower()


language_option = option(
    "--language",
    metavar="CODE",
    callback=_known_language,
    help="The language of the words, such as fr. With `none`, a file's letters stay as written.",
)
#: What `challenge`, `bench` and `solve` take too.
rule_options = together(
    option("--hard", is_flag=True, help="Guesses must use the hints revealed."),
    option("--ultra", is_flag=True, help="Every guess must be able to be the answer."),
    setting("--max-guesses", metavar="N", help="Rows on the board (6)."),
)
#: What a match takes too.
dictionary_options = together(
    rule_options,
    setting("--length", metavar="N", help="Letters in the word (5)."),
    option(
        "--dictionary",
        metavar="NAME",
        help="One of the server's or, on this computer, a file: ANSWERS[,GUESSES].",
    ),
    language_option,
    option("--new", is_flag=True, help="Do not resume an unfinished game."),
)
word_options = together(
    option("--word", metavar="WORD", help="Choose the word. It counts for no statistic."),
    dictionary_options,
)
daily_option = option(
    "--dictionary", metavar="NAME", help="Whose daily is meant. By default, the one that you play."
)
bot_option = option(
    "--bot",
    multiple=True,
    metavar="NAME",
    help="Seat random, frequency, vowels, entropy or expert, or a bot that serves, by its name, id"
    " or link. May be repeated.",
)
list_options = together(
    option(
        "--column", metavar="CHOICE", help="The column to read: its number, its header, or `all`."
    ),
    option("--header/--no-header", default=None, help="Whether the list's first row is a header."),
    option("--sheet", metavar="CHOICE", help="The sheet of a spreadsheet: its number or its name."),
)
#: What `OwnWords` reads, for a match or for homework.
own_words_options = together(
    option("--words", metavar="FILE", help="Your own words, with any clues: a file or URL."),
    option("--saved", metavar="TITLE", help="One of your `wordrace lists`, by its title or id."),
    list_options,
    option("--shuffle", is_flag=True, help="Play your words in a random order."),
    setting("--clues", help="Show each clue during its word (the default), or after it."),
)
#: How a command with `list_options` makes each choice.
LIST_FLAGS = {
    "column": "with --column",
    "header": "with --header or --no-header",
    "sheet": "with --sheet",
}
#: The settings of a race that a bot may host too.
lobby_options = together(
    setting("--seats", metavar="N", help="The most players (2; in a match, 100)."),
    setting("--clock", metavar="SECONDS", help="A race's time limit (300)."),
)
race_options = together(
    lobby_options,
    setting("--countdown", metavar="SECONDS", help="Before the start (3)."),
    setting(
        "--win",
        help="The first to solve (the default), or the fewest guesses, with or without a"
        " tie-break.",
    ),
    setting(
        "--rivals",
        help="What rivals see of a board: its marks (the default), or only how many rows.",
    ),
    option("--host-plays/--no-host-plays", default=None, help="Whether you take a seat."),
)
display_options = together(
    option(
        "--plain",
        is_flag=True,
        envvar="WORDRACE_PLAIN",
        help="Lines of text, for screen readers. Automatic in a pipe.",
    ),
    option(
        "--high-contrast",
        is_flag=True,
        envvar="WORDRACE_HIGH_CONTRAST",
        help="Orange and blue tiles.",
    ),
)


def difficulty(hard: bool, ultra: bool) -> Literal["hard", "ultra"] | None:
    return "ultra" if ultra else "hard" if hard else None


def puzzle_day(text: str) -> int | datetime.date | None:
    """A daily puzzle as it is typed. None is today's."""
    from wordrace_client import BadRequest
    from wordrace_client.terminal.session.daily import read_day

    try:
        return read_day(text)
    except BadRequest as refusal:
        raise click.UsageError(refusal.detail) from None


def refuse_flags(flags: dict[str, Any], reason: str) -> None:
    """Raise if any of these was given."""
    for name, value in flags.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"--{name.replace('_', '-')} {reason}")
