"""Whether a list is in the language that it is read in, and which it may be in otherwise."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

import regex

from wordrace.rules.languages import LANGUAGES, NO_LANGUAGE, USAGES
from wordrace.text import normal_form
from wordrace.words.cells import has_article, is_letters, words_in
from wordrace.words.wordlist import ChoiceNeeded, examples

# In the wrong code page a letter may also become a symbol, as in "gr”áe".
_GARBLED = regex.compile(r"[^\x00-\x7f\p{L}\p{M}\p{Pd}’…]")


def check_language(
    entries: Sequence[str], language: str, in_code_page: bool = False, room: float = 0.02
) -> set[str]:
    """Raise `ChoiceNeeded`, unless few entries are foreign. Returns those that must be skipped.

    English is the language of a list that was given none, and a code page is taken on trust, so
    these have `room` only for a dictionary's few borrowed words, which are not folded.
    """
    if language == NO_LANGUAGE:
        return set()
    wary = in_code_page or language == "en"
    words = [text for text in entries if text.isalpha() or is_letters(text)]
    foreign = foreign_words(words, language)
    garbled = [s for s in entries if " " not in s and _GARBLED.search(s)] if in_code_page else []
    share = len(foreign + garbled) / (len(words + garbled) or 1)
    phrases = [text for text in entries if " " in text or "'" in text or "’" in text]
    sample, phrases = (texts[:: len(entries) // 2000 + 1] for texts in (words, phrases))
    freed = {code: _after_articles(phrases, code) for code in USAGES}
    misfits = {code: len(foreign_words(sample + freed[code], code)) for code in USAGES}
    best = max(USAGES, key=lambda code: len(freed[code]) - misfits[code])
    total = len(sample + freed[best])
    fits = best != language and not garbled and 20 * misfits[best] <= total
    articles = fits and len(freed[best]) > max(1, total / 4)
    if share <= (room if wary else 0.1 if fits and foreign[1:] else 0.5) and not articles:
        return set(foreign) if wary else set()
    if in_code_page and not (fits and USAGES[best].code_page == USAGES[language].code_page):
        raise other_code_page()
    shown = foreign[:3] or [text for text in phrases if has_article(text, best)][:3]
    ask = f"It has {examples(shown)}. Choose its language" + (f", such as {best}" if fits else "")
    ask += f", or {NO_LANGUAGE} to take every letter as written"
    options = dict.fromkeys([best, NO_LANGUAGE] if fits else [NO_LANGUAGE], shown)
    raise ChoiceNeeded("language", f"The list does not fit the language {language}", ask, options)


def other_code_page() -> ChoiceNeeded:
    """It quotes no word, since each would be garbled."""
    cause = "The file is neither in Unicode nor in the encoding of its language"
    return ChoiceNeeded("language", cause, "Save it as UTF-8, or choose another language", {})


def _after_articles(phrases: list[str], language: str) -> list[str]:
    words = (words_in(text, language)[0].text for text in phrases if has_article(text, language))
    return [word for word in words if word.isalpha()]


def foreign_words(words: Sequence[str], language: str) -> list[str]:
    own = _own_letters(language)
    return [
        word
        for word in words
        if not own.issuperset(word.lower())
        and any(c.isalpha() and c not in own for c in normal_form("NFKC", word).lower())
    ]


@cache
def _own_letters(language: str) -> frozenset[str]:
    spelling, accents = LANGUAGES[language], USAGES[language].accents
    folding = spelling.folds if accents is None else accents
    return frozenset([*(spelling.letters or ascii_lowercase), *folding])
