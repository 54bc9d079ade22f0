"""A list that a host has pasted or uploaded, read by the same reader as any other."""

from typing import Any

from wordrace.protocol import WordReport
from wordrace.protocol.match_commands import MAX_ROUNDS
from wordrace.refusals import BadRequest
from wordrace.words import ChoiceNeeded, ColumnNeeded, WordListError, read_words
from wordrace.words.fitting import check_language

#: Room for a thousand flash cards with their definitions, in UTF-16.
MAX_LIST_BYTES = 256 * 1024


def report(data: bytes | str, **choices: Any) -> WordReport:
    try:
        found = read_words(data, **choices)
    except ColumnNeeded as error:
        raise BadRequest(
            "{cause}", reason="column_needed", cause=_asked(error), columns=error.options
        ) from None
    except ChoiceNeeded as error:
        raise _needed(error) from None
    except WordListError as error:
        raise BadRequest(
            "{cause}", reason="unreadable_list", cause=str(error), fault=error.fault, **error.facts
        ) from None
    if len(found.words) > MAX_ROUNDS:
        raise BadRequest(
            "The list has {count} words, but a match takes at most {most}",
            reason="too_many_words",
            count=len(found.words),
            most=MAX_ROUNDS,
        )
    skipped = {reason: list(entries) for reason, entries in found.skipped.items()}
    return WordReport(found.written, skipped, found.form, found.warning, [*found.first_row])


def check_english(words: list[str]) -> None:
    """For a match's words, where nothing but the default says that they are English."""
    try:
        check_language(words, "en", room=0)
    except ChoiceNeeded as error:
        raise _needed(error) from None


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
