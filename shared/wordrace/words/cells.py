"""The words in one cell of a vocabulary list, without their articles, endings and notes."""

import re
from functools import cache

import regex

from wordrace.rules.languages import USAGES
from wordrace.text import normal_form
from wordrace.words.wordlist import Entry

TITLE = "title, header or total"
OTHER_FORM = "note or other form"

is_letters = regex.compile(r"[\p{L}\p{M}\p{Cf}]+").fullmatch
is_number = re.compile(r"\W*\d[\W\deE]*").fullmatch
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")
_BETWEEN = re.compile(r"[,;|](?: |$)|,(?=[-¨])| / | \|")
# A plural such as "-n" or "¨-e", or an abbreviation of grammar.
is_note = re.compile(
    r"[-–¨\"=].{0,6}|[nmfv]\.?|n[mf]\.?|(?:adj|adv|prep|pl|sg)\.|e[nr]?|s|nen"
).fullmatch
_AFTER = re.compile(r" (?:[-–¨]\S{0,6}|[nmfv]\.|[mf]|n[mf]\.?|(?:adj|adv|prep|pl|sg)\.)$")


def words_in(cell: str, language: str | None, ends_series: bool = False) -> list[Entry]:
    """The cell "big, large" holds two words, "die Lampe, -n" one, and "very big, large" none."""
    if cell.isalpha():
        return [Entry(cell)]
    if cell.endswith(":"):
        return [Entry(cell, TITLE)]
    text = " ".join(_BRACKETS.sub("", cell).split())
    parts = [part.strip() for part in _BETWEEN.split(text) if part.strip()]
    if parts[1:] or (parts and ends_series):
        parts[-1:] = filter(None, _patterns(language)[2].split(parts[-1], maxsplit=1))
    parts[1:] = [part for part in parts[1:] if part.isalpha() or not is_note(part)]
    first = _bare(parts[0], language) if parts else [Entry("")]
    if not first[0].text or " " in first[0].text:
        return [Entry(cell)]
    if len(parts) == 2 and _goes_with(parts[0], parts[1], language):
        return [*first, Entry(parts[1], OTHER_FORM)]
    return first + [entry for part in parts[1:] for entry in _bare(part, language)]


def gives_words(cell: str) -> bool:
    """Whether it holds single words and no phrase, with the articles of any language."""
    return all(is_letters(s) for s, reason, _ in words_in(cell, None) if reason != OTHER_FORM)


def is_article(text: str, language: str | None) -> bool:
    return text.lower() in _patterns(language)[0]


def has_article(text: str, language: str | None) -> bool:
    return bool(_patterns(language)[1].match(text))


def _bare(part: str, language: str | None) -> list[Entry]:
    """The word, and then any other forms of it, as in "busy/business"."""
    text = _patterns(language)[1].sub("", _AFTER.sub("", part).strip('¿¡!?.*"“”„«» '))
    word, *forms = [text] if " " in text or ":" in text else text.split("/")
    return [Entry(word), *(Entry(form, OTHER_FORM) for form in forms if form)]


def _goes_with(first: str, second: str, language: str | None) -> bool:
    """As in "Hund, der", "die Frau, en" and "das Haus, die Häuser"."""
    if not has_article(first, language):
        return is_article(second, language) and not is_article(first, language)
    word, other = (
        normal_form("NFD", _bare(part, language)[0].text).replace("\u0308", "")
        for part in (first, second)
    )
    return bool(is_note(second)) or other.startswith(word)


@cache
def _patterns(language: str | None) -> tuple[set[str], re.Pattern[str], re.Pattern[str]]:
    """A language's articles, those before a word ("der/die Kranke"), and its "and". None is all."""
    usages = [usage for code, usage in USAGES.items() if language in (code, None)]
    articles = [article for usage in usages for article in usage.articles.split()]
    joins = "|".join(["&", *(word for usage in usages for word in usage.conjunctions.split())])
    one = "|".join(articles).replace("_", " ").replace("'", "['’]") or "(?!)"
    before = rf"^(?:(?:{one})/)?(?:{one})(?: |(?<=['’]))(?=[^\W\d_])"
    return set(articles), re.compile(f"(?i){before}"), re.compile(f"(?i)(?:^| )(?:{joins}) ")
