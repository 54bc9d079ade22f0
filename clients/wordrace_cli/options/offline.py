"""The options that `bench` and `solve` share: which words, which rules, and how much thought."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options import together
from wordrace_cli.options.game import difficulty, rule_options

if TYPE_CHECKING:
    from wordrace.words import Dictionary

#: An option for each field of `Offline`.
offline_options = together(
    click.option(
        "--dictionary", metavar="NAME", help="A shipped dictionary, or a file.  [default: en]"
    ),
    click.option("--answers", metavar="FILE", help="The possible answers: a file or URL."),
    click.option("--guesses", metavar="FILE", help="The other allowed guesses: a file or URL."),
    click.option("--length", type=click.IntRange(2, 15), metavar="N", help="Letters in a word."),
    rule_options,
    click.option(
        "--effort",
        type=click.IntRange(1, 5),
        default=1,
        metavar="N",
        help="Above 1, the expert searches more widely and slowly.  [default: 1]",
    ),
)


@dataclass(frozen=True)
class Offline:
    dictionary: str | None
    answers: str | None
    guesses: str | None
    length: int | None
    max_guesses: int | None
    hard: bool
    ultra: bool
    effort: int = 1

    @property
    def rules(self) -> dict[str, Any]:
        """As keywords, for `Settings` or the solver."""
        level = difficulty(self.hard, self.ultra) or "normal"
        return {"difficulty": level, "max_guesses": self.max_guesses or 6}

    def load(self, typed_length: int | None = None) -> "Dictionary":
        """The length is --length, or a typed word's, or the list's only one, or 5."""
        if self.dictionary is not None and self.answers is not None:
            raise click.UsageError("Give --dictionary or --answers, not both")
        try:
            return self._load(self.length or typed_length)
        except ValueError as error:
            raise click.ClickException(str(error)) from None

    def _load(self, length: int | None) -> "Dictionary":
        from wordrace.words import Dictionary, by_length, shipped

        name, source = self.dictionary or "en", self.answers
        if source is None and not name.isalnum():
            source = name
        if source is None:
            own = shipped(name, length or 5)
            if self.guesses is None:
                return own
            length, answers = own.length, list(own.answers)
        else:
            lists = by_length(_read(source))
            length = length or (next(iter(lists)) if len(lists) == 1 else 5)
            if length not in lists:
                lengths = ", ".join(map(str, lists))
                raise ValueError(f"No answer has {length} letters; --length may be {lengths}")
            name, answers = "custom", lists[length]
        guesses = by_length(_read(self.guesses)) if self.guesses is not None else {length: []}
        if length not in guesses:
            raise ValueError(f"No word of --guesses has {length} letters, as the answers do")
        return Dictionary.of(name, answers, guesses[length])


def _read(source: str) -> tuple[str, ...]:
    from wordrace_server.services.words.sources import read_source

    found = read_source(source)
    if found.skipped or found.warning:
        click.echo(found.report(), err=True)
    return found.words
