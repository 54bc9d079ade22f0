"""What a player is told, and may tell others, when their board closes."""

from collections.abc import Sequence

from wordrace.rules.languages import shown_in
from wordrace.rules.marks import RIGHT, SeenRow
from wordrace.rules.settings import Settings
from wordrace.text import LEFT_TO_RIGHT_MARK

_PRAISE = ("Genius", "Magnificent", "Impressive", "Splendid", "Great")
_SQUARES = str.maketrans("GYB", "🟩🟨⬛")
_HIGH_CONTRAST_SQUARES = str.maketrans("GYB", "🟧🟦⬛")


def win_message(guesses: int, max_guesses: int = 6) -> str:
    """The word for a win in so many guesses. The last row is always "Phew"."""
    return "Phew" if guesses == max_guesses else _PRAISE[min(guesses, len(_PRAISE)) - 1]


def daily_note(practice: bool, late: bool) -> str:
    """What sets a go at a daily apart from the one that everybody had on its day."""
    return "practice" if practice else "archive" * late


def share_text(
    settings: Settings, rows: Sequence[SeenRow], high_contrast: bool = False, note: str = ""
) -> str:
    """A heading such as `Wordrace 1000 4/6*`, then the squares. It holds none of the letters."""
    marks = [row.marks or "" for row in rows]
    solved = bool(marks) and set(marks[-1]) == {RIGHT}
    number = "" if settings.number is None else f" {settings.number}"
    series = f" {settings.series}" if settings.series else ""
    star = "" if settings.difficulty == "normal" else "*"
    score = f"{len(marks) if solved else 'X'}/{settings.max_guesses}{star}"
    heading = f"Wordrace{series}{number} {score}" + f" ({note})" * bool(note)
    if shown_in(settings.language).right_to_left:
        # Squares have no direction of their own, so a chat would give them that of its language.
        marks = [LEFT_TO_RIGHT_MARK + row[::-1] for row in marks]
    squares = "\n".join(marks).translate(_HIGH_CONTRAST_SQUARES if high_contrast else _SQUARES)
    return f"{heading}\n\n{squares}".rstrip()
