"""A list that a host has pasted or uploaded, read by the same reader as any other."""

from wordrace.protocol import MAX_ROUNDS, WordReport
from wordrace.refusals import BadRequest
from wordrace.words import ColumnNeeded, WordListError, read_words

#: Room for a thousand flash cards with their definitions, in UTF-16.
MAX_LIST_BYTES = 256 * 1024


def report(data: bytes, column: str | None, language: str | None) -> WordReport:
    try:
        found = read_words(data, column, strict=True, language=language)
    except ColumnNeeded as error:
        raise BadRequest(
            "{cause}",
            reason="column_needed",
            cause=str(error),
            columns={str(number): list(cells) for number, cells in error.columns.items()},
        ) from None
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
    return WordReport(found.written, skipped, found.form, found.warning, found.doubt)
