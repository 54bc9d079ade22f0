"""Every language's spelling. To add a language, add its table.

A table is part of the hash of each dictionary that uses it, and is stored with that dictionary. So
a table may be corrected: a game that has begun keeps the rule that it began with.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from wordrace.refusals import BadRequest
from wordrace.rules.spelling import PLAIN, Spelling


def _table(language: str, keyboard: str, folds: str = "", **more: Any) -> Spelling:
    """`keyboard` has a space between rows. In `folds`, `àâ>a` says that à and â are the tile a.

    A letter that is on the keyboard never folds, and a final form always does.
    """
    pairs = (group.split(">") for group in folds.split())
    folded = {c: plain for letters, plain in pairs for c in letters if c not in keyboard}
    folded |= {final: tile for tile, final in more.get("finals", {}).items()}
    return Spelling(language, tuple(keyboard.split()), folded, **more)


_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_ACCENTS = "àáâãäå>a ç>c èéêë>e ìíîï>i ñ>n òóôõö>o ùúûü>u ýÿ>y œ>oe æ>ae"
# Where ä, ö or æ is a letter, only the accents of borrowed words fold. A neighbour's letter is
# refused, since a Danish ø in a Swedish list is no o.
_BORROWED = "àáâ>a ç>c èéêë>e íï>i òóô>o ü>u"
_TATWEEL = "\u0640>"  # It only stretches the line between two letters.

_TABLES = (
    _table("es", "qwertyuiop asdfghjklñ zxcvbnm", _ACCENTS),
    _table("fr", "azertyuiop qsdfghjklm wxcvbn", _ACCENTS),
    _table("de", "qwertzuiopü asdfghjklöä yxcvbnmß", _ACCENTS),
    _table("pt", _QWERTY, _ACCENTS),
    _table("it", _QWERTY, _ACCENTS),
    _table("nl", _QWERTY, _ACCENTS),
    _table("fi", "qwertyuiopå asdfghjklöä zxcvbnmšž", _BORROWED),
    _table("sv", "qwertyuiopå asdfghjklöä zxcvbnm", _BORROWED),
    _table("da", "qwertyuiopå asdfghjklæø zxcvbnm", _BORROWED),
    _table("nb", "qwertyuiopå asdfghjkløæ zxcvbnm", _BORROWED),
    _table("pl", "ąćęłńóśźż " + _QWERTY, _BORROWED),
    _table("tr", "ertyuıopğü asdfghjklşi zcvbnmöç", "â>a î>i û>u", capitals={"ı": "I", "i": "İ"}),
    _table("uk", "йцукенгшщзхї фівапролджє ґячсмитьбю"),
    _table("ru", "йцукенгшщзхъ фывапролджэ ячсмитьбю", "ёѐ>е ѝ>и"),
    _table(
        "el",
        "ερτυθιοπ ασδφγηξκλ ζχψωβνμ",
        "ά>α έ>ε ή>η ίϊΐ>ι ό>ο ύϋΰ>υ ώ>ω",
        finals={"σ": "ς"},
    ),
    _table(
        "he",
        "קראטופ שדגכעיחל זסבהנמצת",
        "װ>וו ױ>וי ײ>יי",
        finals=dict(zip("כמנפצ", "ךםןףץ", strict=True)),
        right_to_left=True,
    ),
    _table(
        "ar",
        "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ",
        "أإآٱ>ا ی>ي ک>ك " + _TATWEEL,
        right_to_left=True,
    ),
    _table(
        "fa",
        "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپوآئء",
        "يى>ی ك>ک أإٱ>ا ؤ>و ةۀ>ه " + _TATWEEL,
        right_to_left=True,
    ),
)

LANGUAGES: Mapping[str, Spelling] = MappingProxyType(
    {"en": PLAIN} | {table.language or "": table for table in _TABLES}
)
"""Each language's spelling, by its code. English has the rule of a list without a language."""


def spelling_of(language: str | None) -> Spelling:
    """Raises `BadRequest` for a code that is not in `LANGUAGES`."""
    if language is None:
        return PLAIN
    if spelling := LANGUAGES.get(language.strip().lower()):
        return spelling
    raise BadRequest(
        "There is no such language. The codes are: {codes}",
        reason="no_such_language",
        codes=sorted(LANGUAGES),
    )


def shown_in(language: str | None) -> Spelling:
    """For showing a game's words, even in a language that only a newer server knows."""
    return LANGUAGES.get(language or "", PLAIN)
