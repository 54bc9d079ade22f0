"""A position as plain text for a language model: the rules and the board, but no candidates."""

from collections.abc import Iterable, Sequence

from wordrace.rules import Settings, tiles
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT, Clue
from wordrace.text import printable
from wordrace.words import Dictionary

ANSWER_FORM = "one word, without punctuation or formatting"

_LONGEST_QUOTE = 40
_MARKS = (
    "After a guess, each of its letters gets a mark:",
    f"{RIGHT}: the word has this letter in this place.",
    f"{ELSEWHERE}: the word has this letter in another place.",
    f"{ABSENT}: the word does not have this letter, or has no more copies of it.",
    f"A repeated letter is marked {RIGHT} or {ELSEWHERE} only as many times as the word has it."
    f" {RIGHT} is given first, then {ELSEWHERE} from left to right.",
)
_DIFFICULTIES = {
    "hard": f"Hard mode: every guess must keep each {RIGHT} letter in its place,"
    f" and use each {ELSEWHERE} letter.",
    "ultra": "Ultra mode: every guess must fit all the marks so far, so that it could be the word.",
}


def prompt(
    settings: Settings,
    dictionary: Dictionary,
    rows: Sequence[Clue] = (),
    refused: Iterable[tuple[str, str]] = (),
    clue: str | None = None,
) -> str:
    """The whole position, so that a model needs no memory of earlier turns.

    `refused` has each word that was offered for this row and not allowed, with the reason.
    `clue` is the host's own text about the word.
    """
    refusals = [f'"{_quoted(word)}" was refused: {printable(why)}.' for word, why in refused]
    paragraphs = [
        _rules(settings, dictionary),
        [f'The clue to the word is: "{printable(clue)}"'] if clue else [],
        _marks(dictionary),
        ["Your guesses so far:", board(rows)] if rows else ["You have not guessed yet."],
        refusals,
        [_request(settings, rows)],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def board(rows: Sequence[Clue]) -> str:
    """A line for each row. It is spelt out too, because a model does not see a word's letters."""
    lines = []
    for number, row in enumerate(rows, 1):
        marked = zip(tiles(row.word), row.marks, strict=True)
        lines.append(f"{number}. {row.word}: " + " ".join(map("=".join, marked)))
    return "\n".join(lines)


def _marks(dictionary: Dictionary) -> Sequence[str]:
    if not dictionary.spelling.right_to_left:
        return _MARKS
    return [line.replace("from left to right", "in the order of reading") for line in _MARKS]


def _rules(settings: Settings, dictionary: Dictionary) -> list[str]:
    length = settings.length
    lines = [
        f"Find the hidden word of {length} letters in as few guesses as you can.",
        f"A guess may be any {length} letters."
        if dictionary.any_letters
        else f"A guess must be a word of {length} letters from the game's word list.",
    ]
    if language := dictionary.spelling.language:
        lines.append(f'The word is in the language whose ISO 639-1 code is "{language}".')
        lines.append(f"Its letters are: {' '.join(dictionary.alphabet)}")
        lines.append("Any other accented, joined or final form counts as its plain letters.")
    elif not all(map(str.isascii, dictionary.alphabet)):
        lines.append(f"These are all different letters: {' '.join(dictionary.alphabet)}")
    if settings.difficulty in _DIFFICULTIES:
        lines.append(_DIFFICULTIES[settings.difficulty])
    return lines


def _request(settings: Settings, rows: Sequence[Clue]) -> str:
    if rows and set(rows[-1].marks) == {RIGHT}:
        return "You found the word."
    if len(rows) >= settings.max_guesses:
        return "You are out of guesses."
    return (
        f"This is guess {len(rows) + 1} of {settings.max_guesses}."
        f" Reply with your guess and nothing else: {ANSWER_FORM}."
    )


def _quoted(word: str) -> str:
    return printable(word if len(word) <= _LONGEST_QUOTE else word[: _LONGEST_QUOTE - 3] + "...")
