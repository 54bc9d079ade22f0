"""What was read from somebody's list, and what was not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from wordrace.rules.clues import MAX_CLUE
from wordrace.rules.spelling import Word

LENGTHS = range(2, 16)
"""The numbers of tiles that a word may have."""

#: With more, a list could use up a small computer's memory.
MAX_WORDS = 2_000_000

#: A longer list is a dictionary. No match takes it, so it has neither clues nor entries to edit.
MAX_CARDS = 5_000

LONG_CLUE = f"clue longer than {MAX_CLUE} characters"
CLUE_CONTROLS = "clue has a control character"

#: Why a list cannot be read, by the name under which a client words it in its own language.
FAULTS = {
    "empty": "The list is empty",
    "markup": "This is an HTML or XML page, not a word list; use the raw file",
    "binary": "This is a document or binary data; save it as UTF-8 text or CSV",
    "several_arrays": "This is a script with several arrays; keep only one of them",
    "json_syntax": "The JSON is not valid at line {line}, character {character}; "
    'write it as ["crane", "slate"], with no comma after the last word',
    "json_too_deep": "The JSON is not valid: it is too deep, or a number too long",
    "json_without_words": 'The JSON is an object without a "words" array',
    "long_cell": "The CSV is not valid: one of its cells is far too long",
    "too_large": "The list is too large to read; keep just the words",
    "spreadsheet": "This is not a spreadsheet that can be read, or it has a password; "
    "save it as UTF-8 text or CSV",
    "no_usable_word": "The list has no usable word (put one on each line)",
}


class Entry(NamedTuple):
    """A piece of a list as it was written. `reason` says why it was skipped, or is None."""

    text: str
    reason: str | None = None
    clue: str | None = None


class WordListError(ValueError):
    """A list that cannot be used. The message is one line that names the cause.

    If the cause lies in its content, `fault` is one of `FAULTS`, and `facts` has the details.
    """

    fault: str | None = None
    facts: Mapping[str, Any] = {}


def unreadable(fault: str, **facts: Any) -> WordListError:
    error = WordListError(FAULTS[fault].format_map(facts))
    error.fault, error.facts = fault, facts
    return error


class ChoiceNeeded(WordListError):
    """The list can be read in several ways. `choice` names the argument that decides.

    `options` has its likely values, each with a few cells of the list. `cause` quotes none.
    """

    def __init__(self, choice: str, cause: str, ask: str, options: Mapping[str, Sequence[str]]):
        super().__init__(f"{cause}. {ask}")
        self.choice, self.cause, self.options = choice, cause, options


class ColumnNeeded(ChoiceNeeded):
    """A column must be chosen. `columns` has the first cells of each one, by its number."""

    def __init__(self, cause: str, columns: Mapping[int, Sequence[str]]):
        options = {str(number): cells for number, cells in columns.items()}
        super().__init__("column", cause, f"Choose column {offered(options)} or all", options)
        self.columns = columns


@dataclass(frozen=True)
class WordList:
    """The words that are `listed`, each once and in file order, and what was `skipped`, by reason.

    `warning` says what could not be checked. `first_row` has the cells of one that is played but
    may be a header. `entries` has the words as they are played, and in their places whatever needs
    mending, as it was written. A word whose clue needs mending is listed without it.
    """

    listed: tuple[Word, ...] = field(repr=False)
    skipped: Mapping[str, tuple[str, ...]] = field(repr=False)
    form: str
    warning: str = ""
    first_row: Sequence[str] = field(default=(), repr=False)
    entries: Sequence[Entry] = field(default=(), repr=False)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Their tiles."""
        return tuple([word.tiles for word in self.listed])

    @cached_property
    def spellings(self) -> dict[str, str]:
        """As a dictionary takes them."""
        return {word.tiles: word.spelling for word in self.listed if word.spelling}

    @property
    def written(self) -> list[str]:
        return [word.spelt for word in self.listed]

    def report(self, how: str = "with FILE#header=yes", *, quote: bool = False) -> str:
        """A few lines that are safe to print. With `quote` they show a first row that is played."""
        clues = sum(bool(word.clue) for word in self.listed) if self.entries else 0
        also = f" and {_counted(clues, 'clue')}" if clues else ""
        lines = [f"Read {_counted(len(self.listed), 'word')}{also} ({self.form})."]
        if self.first_row:
            cells = f": {examples(self.first_row)}" if quote else " as words"
            lines.append(f"The first row is played{cells}. If it is a header, skip it {how}.")
        lines += (
            f"Skipped {len(entries):,} ({reason}): {examples(entries)}"
            for reason, entries in self.skipped.items()
        )
        for fault in (LONG_CLUE, CLUE_CONTROLS):
            if words := [entry.text for entry in self.entries if entry.reason == fault]:
                lines.append(f"Left {_counted(len(words), 'word')} without a clue ({fault})")
                lines[-1] += f": {examples(words)}"
        return "\n".join([*lines, f"Warning: {self.warning}."] if self.warning else lines)


class NoUsableWord(WordListError):
    """Every entry was skipped. What was `found` may still be mended."""

    fault = "no_usable_word"

    def __init__(self, found: WordList):
        causes = (f"; {reason}: {examples(texts)}" for reason, texts in found.skipped.items())
        super().__init__(FAULTS["no_usable_word"] + "".join(causes))
        self.found, self.facts = found, {"skipped": found.skipped}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def examples(entries: Sequence[str]) -> str:
    """The first few entries, shortened, with control characters escaped by `repr`."""
    shown = [repr(entry if len(entry) <= 30 else entry[:29] + "…") for entry in entries[:3]]
    return ", ".join(shown) + (", …" if len(entries) > len(shown) else "")


def offered(options: Mapping[str, Sequence[str]]) -> str:
    return ", ".join(f"{value} ({examples(cells)})" for value, cells in [*options.items()][:12])
