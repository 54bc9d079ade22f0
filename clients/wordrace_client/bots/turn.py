"""What a bot is told when it is its turn."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from wordrace.prompts import prompt
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace.words.sieve import Sieve

if TYPE_CHECKING:
    from wordrace.protocol import PlayerView


@dataclass(frozen=True)
class Refused:
    """An answer that was not allowed, and so cost no guess."""

    word: str
    """As the bot gave it."""
    reason: str


@dataclass(frozen=True)
class Turn:
    """One position of one game. It holds nothing that a person in the same seat could not know."""

    game: str
    """The same for every turn of a game."""
    settings: Settings
    dictionary: Dictionary
    rows: tuple[Row, ...] = ()
    """Your guesses so far, each with its `word` and `marks`."""
    rivals: tuple["PlayerView", ...] = ()
    """The other players, without their letters."""
    time_left: float | None = None
    """Seconds on the game's clock when the turn began, or None without a clock."""
    refused: tuple[Refused, ...] = ()
    """What you have already offered for this row, if you are being asked again."""
    clue: str | None = None
    """The host's own text about the word, such as its translation, if you may see it."""

    @property
    def guesses_left(self) -> int:
        """This one included."""
        return self.settings.max_guesses - len(self.rows)

    @property
    def prompt(self) -> str:
        """The rules, any clue, the board and the refusals as plain text, without candidates."""
        refused = [(each.word, each.reason) for each in self.refused]
        return prompt(self.settings, self.dictionary, self.rows, refused, self.clue)

    @cached_property
    def candidates(self) -> list[str]:
        """The answers that fit the rows, sorted. If none does, the allowed guesses that fit."""
        answers, _ = _sieves(self.dictionary)
        if found := answers.fitting([(row.word, row.marks) for row in self.rows]):
            return list(answers.named(found))
        from wordrace.solver import candidates  # Only now, because it brings NumPy.

        return list(candidates(self.dictionary, self.rows))

    @cached_property
    def legal_guesses(self) -> list[str]:
        """The listed words that the difficulty allows now, sorted."""
        if not self.rows or self.settings.difficulty == "normal":
            return list(self.dictionary.guesses)
        _, guesses = _sieves(self.dictionary)
        rows = [(row.word, row.marks) for row in self.rows]
        return list(guesses.named(guesses.allowed(rows, self.settings.difficulty)))


@lru_cache(maxsize=8)
def _sieves(words: Dictionary) -> tuple[Sieve, Sieve]:
    return Sieve(words.answers, words.length), Sieve(words.guesses, words.length)
