"""What every environment is made from: its words and its settings."""

from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import BadRequest
from wordrace.rules.cost import cost_of_loss
from wordrace.rules.difficulty import Difficulty
from wordrace.words import Dictionary, shipped


@dataclass(frozen=True)
class Task:
    dictionary: Dictionary
    settings: rules.Settings

    @classmethod
    def of(
        cls,
        dictionary: str | Dictionary = "en",
        length: int | None = None,
        difficulty: Difficulty = "normal",
        max_guesses: int = 6,
    ) -> Self:
        """Check the arguments that `gymnasium.make` passes on."""
        if isinstance(dictionary, str):
            dictionary = shipped(dictionary, 5 if length is None else length)
        elif not isinstance(dictionary, Dictionary):
            raise TypeError(
                "dictionary must be a shipped one's name or a wordrace.words.Dictionary,"
                f" not a {type(dictionary).__name__}"
            )
        if length not in (None, dictionary.length):
            raise ValueError(
                f"{dictionary.name} has words of {dictionary.length} letters, not {length}"
            )
        if not dictionary.answers:
            raise ValueError(f"{dictionary.name} has no answers")
        options = rules.Options(
            length=dictionary.length, difficulty=difficulty, max_guesses=max_guesses
        )
        try:
            return cls(
                dictionary, replace(rules.resolve(options), language=dictionary.spelling.language)
            )
        except BadRequest as refusal:
            raise ValueError(refusal.detail) from None

    @property
    def max_refusals(self) -> int:
        """This many cut an episode short. They cost as much as a loss, so stalling never pays."""
        return cost_of_loss(self.settings.max_guesses)

    def answer(self, word: str) -> str:
        """The word that somebody chose to hide, as tiles."""
        if not isinstance(word, str) or self.dictionary.fold(word) not in self.dictionary.guesses:
            raise ValueError(f"The answer {word!r} is not a word of {self.dictionary.name}")
        return self.dictionary.fold(word)


def check_options(options: dict[str, object], *known: str) -> None:
    for name in options:
        if name not in known:
            raise ValueError(f"reset has no option {name!r}, only {' and '.join(known)}")
