"""What a player has typed and the server has not yet accepted."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from wordrace.rules import tiles
from wordrace.rules.spelling import normalize

BLANK = "_"
"""Holds the place of a letter that is yet to be chosen."""
FILL_BLANKS = "Fill in the blanks first"


@dataclass
class Line:
    text: str = ""
    entered: bool = False


class Draft:
    """The rows being typed. Only the first is ever in flight; typing goes on below it.

    When the first is refused it becomes editable again, and the words behind it wait for their
    turn and for a new Enter: they were chosen on a premise that has failed.
    """

    def __init__(self, length: int, fold: Callable[[str], str] = normalize) -> None:
        self._fold = fold
        self._length = length
        self.lines = [Line()]
        # Backspaces pressed just after Enter, which are meant for the word if it is refused.
        self._erased = 0
        # A word that was half typed when the refusal came. It takes the rest of its letters.
        self._unfinished: Line | None = None

    @property
    def cursor(self) -> int:
        """The index of the line that takes keys. There is always one."""
        return next(index for index, line in enumerate(self.lines) if not line.entered)

    @property
    def due(self) -> str | None:
        """The word to send, or being sent."""
        return self.lines[0].text if self.lines[0].entered else None

    def type(self, characters: str) -> None:
        """Letters fold as they come. An accent joins the letter before it, even in a full row.

        A full row takes further letters into its blanks.
        """
        line = self._unfinished or self.lines[self.cursor]
        for character in tiles(_letters(characters)):
            longer = self._fold(line.text + character)
            if len(tiles(longer)) > self._length:
                longer = self._fold(line.text.replace(BLANK, character, 1))
            if len(tiles(longer)) <= self._length and all(map(_is_tile, tiles(longer))):
                line.text = longer

    def erase(self) -> None:
        self._unfinished = None
        line = self.lines[self.cursor]
        if line.text:
            line.text = "".join(tiles(line.text)[:-1])
        elif self.cursor == 1:
            self._erased += 1

    def clear(self) -> None:
        self._unfinished = None
        self.lines[self.cursor].text = ""

    def enter(self) -> None:
        line = self.lines[self.cursor]
        if self._unfinished:
            self._unfinished = None
        elif line.text:
            line.entered = True
            if line is self.lines[-1]:
                self.lines.append(Line())

    def paste(self, text: str) -> bool:
        """Type words, with Enter between them and after a final newline.

        If one is too long, nothing is typed and the answer is False: cut short, it might be
        another word and cost a row.
        """
        words = [_letters(word) for word in text.split()]
        if any(len(tiles(self._fold(word))) > self._length for word in words):
            return False
        for index, word in enumerate(words):
            if index:
                self.enter()
            self.type(word)
        if text.endswith(("\n", "\r")):
            self.enter()
        return True

    def accepted(self) -> None:
        del self.lines[0]
        self._erased = 0

    def refused(self) -> None:
        correction = self.lines.pop(1).text if self._erased else ""
        half_typed = not self._erased and 0 < len(tiles(self.lines[-1].text)) < self._length
        self.lines = [Line(line.text) for line in self.lines if line.text]
        self._unfinished = self.lines[-1] if half_typed else None
        for _ in range(self._erased):
            self.erase()
        self.type(correction)
        self._erased = 0


def _is_tile(tile: str) -> bool:
    return tile == BLANK or tile[0].isalpha()


def _letters(text: str) -> str:
    return "".join(character for character in text if character == BLANK or is_letter(character))


def is_letter(character: str) -> bool:
    """Letters, and the marks that combine with them."""
    return unicodedata.category(character)[0] in "LM"
