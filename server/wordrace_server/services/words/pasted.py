"""A list that a host has pasted or uploaded, read by the same reader as any other."""

from collections.abc import Iterable
from typing import Any

from wordrace.protocol import CheckedEntries, CheckedEntry, Draft, WordReport
from wordrace.protocol.match_commands import MAX_ROUNDS
from wordrace.refusals import BadRequest
from wordrace.rules.clues import gives_away
from wordrace.words import ChoiceNeeded, ColumnNeeded, WordListError, read_words
from wordrace.words.fitting import check_language
from wordrace.words.reader import check_entries
from wordrace.words.wordlist import Entry, NoUsableWord

#: Room for a thousand flash cards with their definitions, in UTF-16.
MAX_LIST_BYTES = 256 * 1024


def report(data: bytes | str, **choices: Any) -> WordReport:
    try:
        found = read_words(data, **choices)
    except NoUsableWord as error:
        if not (found := error.found).entries:
            raise _unreadable(error) from None
    except ColumnNeeded as error:
        raise BadRequest(
            "{cause}", reason="column_needed", cause=_asked(error), columns=error.options
        ) from None
    except ChoiceNeeded as error:
        raise _needed(error) from None
    except WordListError as error:
        raise _unreadable(error) from None
    if len(found.words) > MAX_ROUNDS:
        raise BadRequest(
            "The list has {count} words, but a match takes at most {most}",
            reason="too_many_words",
            count=len(found.words),
            most=MAX_ROUNDS,
        )
    skipped = {reason: list(entries) for reason, entries in found.skipped.items()}
    first_row, entries = [*found.first_row], _checked(found.entries)
    return WordReport(found.written, skipped, found.form, found.warning, first_row, entries)


def check(draft: Draft) -> CheckedEntries:
    given = (Entry(e) if isinstance(e, str) else Entry(e.word, clue=e.clue) for e in draft.words)
    return CheckedEntries(_checked(check_entries(given, draft.language)))


def check_english(words: list[str]) -> None:
    """For a match's words, where nothing but the default says that they are English."""
    try:
        check_language(words, "en", room=0)
    except ChoiceNeeded as error:
        raise _needed(error) from None


def _checked(entries: Iterable[Entry]) -> list[CheckedEntry]:
    return [
        CheckedEntry(word, clue, reason, not reason and gives_away(word, clue))
        for word, reason, clue in entries
    ]


def _unreadable(error: WordListError) -> BadRequest:
    return BadRequest(
        "{cause}", reason="unreadable_list", cause=str(error), fault=error.fault, **error.facts
    )


def _needed(error: ChoiceNeeded) -> BadRequest:
    return BadRequest(
        "{cause}",
        reason="choice_needed",
        cause=_asked(error),
        choice=error.choice,
        options=error.options,
    )


def _asked(error: ChoiceNeeded) -> str:
    return f"{error}, with `{error.choice}`"
