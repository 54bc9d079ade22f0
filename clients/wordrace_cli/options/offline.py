"""The options that `bench` and `solve` share: which words, which rules, and how much thought."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options import together
from wordrace_cli.options.game import difficulty, language_option, rule_options, setting

if TYPE_CHECKING:
    from wordrace.rules.spelling import Spelling
    from wordrace.words import Dictionary, WordList

#: An option for each field of `Offline`.
offline_options = together(
    click.option(
        "--dictionary", metavar="NAME", help="A shipped dictionary, or a file.  [default: en]"
    ),
    click.option("--answers", metavar="FILE", help="The possible answers: a file or URL."),
    click.option("--guesses", metavar="FILE", help="The other allowed guesses: a file or URL."),
    setting("--length", metavar="N", help="Letters in a word."),
    language_option,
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
    language: str | None = None

    @property
    def rules(self) -> dict[str, Any]:
        """As keywords, for `Settings` or the solver."""
        level = difficulty(self.hard, self.ultra) or "normal"
        return {"difficulty": level, "max_guesses": self.max_guesses or 6}

    @property
    def spelling(self) -> "Spelling":
        """That of --language, or else of the shipped dictionary."""
        from wordrace.rules.languages import shown_in

        return shown_in(self.language or self.dictionary)

    def load(self, typed_length: int | None = None) -> "Dictionary":
        """The length is --length, or a typed word's, or the list's only one, or 5."""
        if self.dictionary is not None and self.answers is not None:
            raise click.UsageError("Give --dictionary or --answers, not both")
        try:
            return self._load(self.length or typed_length)
        except ValueError as error:
            raise click.ClickException(str(error)) from None

    def _load(self, length: int | None) -> "Dictionary":
        from wordrace.words import SHIPPED, Dictionary, by_length, shipped

        name, source = self.dictionary or self.language or "en", self.answers
        spelling = self.spelling
        if source is None and not name.isalnum():
            source = name
        if source is None:
            if self.language not in (None, name):
                raise ValueError(f"--language is for a file. The dictionary {name} has its own")
            if self.dictionary is None and name not in SHIPPED:
                raise ValueError(
                    f"Wordrace ships no words in {name}. Give a list with --answers FILE"
                )
            own = shipped(name, length or 5)
            if self.guesses is None:
                return own
            length, answers = own.length, list(own.answers)
            spellings = {word: own.spelt(word) for word in answers}
        else:
            found = _read(source, self.language or spelling.language)
            lists, spellings = (
                by_length(found.words),
                dict(zip(found.words, found.written, strict=True)),
            )
            length = length or (next(iter(lists)) if len(lists) == 1 else 5)
            if length not in lists:
                lengths = ", ".join(map(str, lists))
                raise ValueError(f"No answer has {length} letters; --length may be {lengths}")
            name, answers = "custom", lists[length]
        guesses: dict[int, list[str]] = {length: []}
        if self.guesses is not None:
            found = _read(self.guesses, self.language or spelling.language)
            guesses, spellings = by_length(found.words), {**found.spellings, **spellings}
        if length not in guesses:
            raise ValueError(f"No word of --guesses has {length} letters, as the answers do")
        spellings = {word: text for word, text in spellings.items() if text != word}
        return Dictionary.of(name, answers, guesses[length], spelling=spelling, spellings=spellings)


def _read(source: str, language: str | None) -> "WordList":
    from wordrace_server.services.words.sources import read_source

    found = read_source(source, language=language)
    if found.skipped or found.warning or found.first_row:
        click.echo(found.report(quote=True), err=True)
    return found
