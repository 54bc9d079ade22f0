"""What a built-in bot plays, and the word lists that any bot chooses from."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules.marks import Clue, score
from wordrace.solver import greedy
from wordrace.solver.openers import SavedOpener
from wordrace.solver.position import Position, position_of
from wordrace.solver.search import best_guess, check_effort
from wordrace.solver.unlisted import invent
from wordrace.words import Dictionary
from wordrace.words.catalogue import unfit_words

_FEW_CANDIDATES = 24


class NoWordFits(ValueError):
    """The rows contradict each other, or their word is not in the dictionary."""


def candidates(dictionary: Dictionary, rows: Sequence[Clue]) -> tuple[str, ...]:
    """The answers that fit `rows`, sorted; or, if none does, the allowed guesses that fit."""
    position = position_of(dictionary, rows, "normal")
    if not rows and dictionary.answers:
        return dictionary.answers
    if not len(position.candidates) and dictionary.any_letters and (word := invent(position)):
        return (word,)
    return position.lexicon.named(position.answers if len(position.answers) else position.fitting)


def legal_guesses(dictionary: Dictionary, rows: Sequence[Clue], difficulty: str) -> tuple[str, ...]:
    """The listed words that `difficulty` allows after `rows`, sorted."""
    position = position_of(dictionary, rows, difficulty)
    if len(position.legal) == len(dictionary.guesses):
        return dictionary.guesses
    return position.lexicon.named(position.legal)


def choose(
    bot: str,
    dictionary: Dictionary,
    rows: Sequence[Clue],
    *,
    difficulty: str = "normal",
    max_guesses: int = 6,
    seed: int | None = None,
    cache_dir: Path | None = None,
    quick: bool = False,
    effort: int = 1,
) -> str:
    """The legal guess that the built-in `bot` plays after `rows`, whoever played those.

    Only `random` uses `seed`; the same seed and rows give the same word. `quick` is for live play:
    it narrows the search to about a second, and passes over words that are unfit for a class. An
    `effort` from 2 to 5 widens the search. The expert keeps its opener in `cache_dir`.
    """
    if bot not in BOT_NAMES:
        raise ValueError(f"There is no bot called {bot!r}; choose from {', '.join(BOT_NAMES)}")
    check_effort(effort)
    position = position_of(dictionary, rows, difficulty)
    words, fitting = dictionary.guesses, position.candidates
    if not len(fitting):
        if dictionary.any_letters and (word := invent(position)):
            return word
        raise NoWordFits("No word of the dictionary fits these rows")
    if bot == "random":
        chance = Random(None if seed is None else f"{seed} {position.rows}")
        return words[int(fitting[chance.randrange(len(fitting))])]
    left = max(1, max_guesses - len(rows))
    saved = None
    if bot == "expert" and cache_dir and not rows:
        saved = SavedOpener(cache_dir, dictionary, difficulty, max_guesses, effort)
        word = saved.read()
        if word and not (quick and word in unfit_words(dictionary.spelling.language)):
            return word
    if (key := (bot, left, quick, effort)) not in position.decided:
        position.decided[key] = words[_decide(bot, position, left, quick, effort)]
    if saved and not quick:
        saved.write(position.decided[key])
    return position.decided[key]


def _decide(bot: str, position: Position, left: int, quick: bool, effort: int) -> int:
    if bot == "frequency":
        return greedy.frequency(position)
    if bot == "vowels":
        return greedy.vowels(position)
    if left == 1 or len(position.candidates) <= 2:
        return int(position.candidates[0])
    if (sure := _sure_in_two(position)) is not None:
        return sure
    if bot == "entropy":
        return greedy.entropy(position, quick)
    return best_guess(position, left, quick, effort)


def _sure_in_two(position: Position) -> int | None:
    """The first candidate whose marks tell all the others apart. No search finds a better word."""
    if len(position.candidates) > _FEW_CANDIDATES:
        return None
    words = position.lexicon.named(position.candidates)
    for number, guess in zip(position.candidates.tolist(), words, strict=True):
        if len({score(guess, word) for word in words}) == len(words):
            return int(number)
    return None
