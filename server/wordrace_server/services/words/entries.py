"""The words that a host gives, with their clues, checked for a list, a match or homework."""

from collections.abc import Iterable, Sequence

from wordrace.protocol import Entry
from wordrace.refusals import BadRequest
from wordrace.rules.clues import clean_clue
from wordrace.rules.spelling import Spelling, Word
from wordrace.validation import quoted
from wordrace.words import LENGTHS
from wordrace.words.reader import OTHER_ALPHABET, word_fault

#: No more of an entry is looked at. It is far past the longest word, with all its marks.
_LONGEST = 500


def as_given(entries: Iterable[str | Entry]) -> list[Word]:
    """Each word as it was written, before any language has spelt it."""
    whole = (Entry(entry) if isinstance(entry, str) else entry for entry in entries)
    return [
        Word(one.word[:_LONGEST], clue=clean_clue(one.clue, n)) for n, one in enumerate(whole, 1)
    ]


def as_entries(words: Iterable[Word]) -> list[Entry]:
    return [Entry(word.spelt, word.clue) for word in words]


def playable(given: Sequence[Word], spelling: Spelling) -> tuple[Word, ...]:
    """The words as they will be played, each once. One that is repeated has its first clue."""
    if not given:
        raise BadRequest("The list of words is empty", reason="no_words")
    own: dict[str, Word] = {}
    for number, entry in enumerate(given, 1):
        word = spelling.reread(entry)
        if (fault := word_fault(word.tiles, spelling)) == OTHER_ALPHABET:
            raise _not_fitting(given, spelling)
        if fault:
            raise BadRequest(
                'Word {number} of the list, "{word}", must be {least} to {most} letters only',
                reason="unplayable_word",
                number=number,
                word=quoted(entry.spelt),
                least=LENGTHS[0],
                most=LENGTHS[-1],
            )
        first = own.setdefault(word.tiles, word)
        if word.clue and not first.clue:
            own[word.tiles] = word
    return (*own.values(),)


def _not_fitting(given: Sequence[Word], spelling: Spelling) -> BadRequest:
    others = [quoted(w.spelt) for w in given if not spelling.fits(spelling.fold(w.spelt))]
    return BadRequest(
        "The alphabet of {language} does not fit {count} of the words, such as {words}",
        reason="words_of_other_alphabet",
        language=spelling.language,
        count=len(others),
        words=others[:3],
    )
