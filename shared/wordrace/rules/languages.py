"""Every language's spelling and usage. To add a language, add its table.

A spelling is part of the hash of each dictionary that uses it, and is stored with that dictionary.
So a table may be corrected: a game that has begun keeps the rule that it began with.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple
from unicodedata import normalize

from wordrace.refusals import BadRequest
from wordrace.rules.spelling import PLAIN, Spelling


class Usage(NamedTuple):
    """How lists are written in a language. Each text has a space between its items.

    It only guides the reading of a list, so it is no part of a hash. It is model-labelled.
    """

    #: What Windows saves the language in, where it does not use Unicode.
    code_page: str
    #: Its names for a column of words, and then its other headings and names of languages.
    words: str
    headings: str
    #: What a vocabulary list puts before a word. An underscore is a space.
    articles: str = ""
    #: The letters of its own words that fold. None means all that do.
    accents: str | None = None
    #: Its "and", which stands before the last word of a series.
    conjunctions: str = ""
    #: The headings of columns that make clues, from the best to the last resort.
    clues: str = ""
    meanings: str = ""
    extras: str = ""
    #: The headings of columns that never do, and the parts of speech that such a column may hold.
    labels: str = ""
    grammar: str = ""


def _table(
    language: str, keyboard: str, folds: str, usage: Usage, **more: Any
) -> tuple[Spelling, Usage]:
    """`keyboard` has a space between rows. In `folds`, `àâ>a` says that à and â are the tile a.

    A letter that is on the keyboard never folds, and a final form always does.
    """
    pairs = (group.split(">") for group in folds.split())
    folded = {c: plain for letters, plain in pairs for c in letters if c not in keyboard}
    folded |= {final: tile for tile, final in more.get("finals", {}).items()}
    return Spelling(language, tuple(keyboard.split()), folded, **more), usage


_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_ACCENTS = "àáâãäå>a ç>c èéêë>e ìíîï>i ñ>n òóôõö>o ùúûü>u ýÿ>y œ>oe æ>ae"
# Where ä, ö or æ is a letter, only the accents of borrowed words fold. A neighbour's letter is
# refused, since a Danish ø in a Swedish list is no o.
_BORROWED = "àáâ>a ç>c èéêë>e íï>i òóô>o ü>u"
_TATWEEL = "\u0640>"  # It only stretches the line between two letters.

_ENGLISH = Usage(
    "cp1252",
    "word words wordlist vocabulary vocab term terms lemma answers guesses spellings",
    "answer guess count meaning translation definition clue hint example question "
    "front back notes sentence spelling singular plural infinitive participle "
    "english spanish french german italian portuguese dutch latin polish"
    " czech turkish russian ukrainian greek hebrew arabic persian swedish danish "
    "norwegian finnish chinese japanese language",
    "a an the to",
    conjunctions="and",
    clues="clue clues hint hints",
    meanings="meaning meanings translation definition definitions",
    extras="example examples sentence note notes comment comments plural participle forms synonyms",
    labels="tag tags topic theme category unit lesson chapter week level page type pos speech "
    "class gender article id rank frequency count deck source pronunciation ipa "
    "phonetic audio image picture",
    grammar="noun verb adjective adverb preposition pronoun conjunction determiner det pron "
    "conj num masculine feminine neuter",
)
_LOANWORDS = (
    "blasé café cafés canapé cliché clichés crèche crêpe décor éclair façade fiancé fiancée "
    "jalapeño naïve piñata protégé purée résumé risqué sauté soufflé touché"
)
LOANWORDS = {w: normalize("NFD", w).encode("ascii", "ignore").decode() for w in _LOANWORDS.split()}
"""English words that may keep an accent, as English keys spell them. It is model-labelled."""

# Of two languages that fit a list equally well, the earlier is suggested.
_TABLES = (
    (PLAIN, _ENGLISH),
    _table(
        "es",
        "qwertyuiop asdfghjklñ zxcvbnm",
        _ACCENTS,
        Usage(
            "cp1252",
            "palabra palabras vocabulario término",
            "significado traducción definición ejemplo pista español castellano inglés francés "
            "alemán italiano portugués",
            "el la los las un una unos unas",
            "áéíóúü",
            conjunctions="y e",
            clues="pista pistas",
            meanings="significado traducción definición",
            extras="ejemplo frase nota notas",
            labels="etiqueta etiquetas tema categoría unidad lección nivel página tipo género "
            "artículo pronunciación",
            grammar="sustantivo verbo adjetivo adverbio",
        ),
    ),
    _table(
        "fr",
        "azertyuiop qsdfghjklm wxcvbn",
        _ACCENTS,
        Usage(
            "cp1252",
            "mot mots vocabulaire terme",
            "sens signification traduction définition exemple indice français anglais espagnol "
            "allemand italien portugais néerlandais",
            "le la les l' un une des du de_la de_l' se s'",
            "àâæçéèêëîïôœùûüÿ",
            conjunctions="et",
            clues="indice indices",
            meanings="sens signification traduction définition",
            extras="exemple phrase remarque remarques pluriel",
            labels="étiquette thème catégorie unité leçon chapitre niveau nature genre "
            "prononciation",
            grammar="nom verbe adjectif adverbe",
        ),
    ),
    _table(
        "de",
        "qwertzuiopü asdfghjklöä yxcvbnmß",
        _ACCENTS,
        Usage(
            "cp1252",
            "wort wörter wortliste wörterliste lernwörter vokabel vokabeln begriff",
            "bedeutung übersetzung erklärung beispiel artikel wortart deutsch englisch "
            "französisch spanisch italienisch latein russisch türkisch",
            "der die das r e s ein eine sich",
            "é",
            conjunctions="und",
            clues="hinweis tipp",
            meanings="bedeutung übersetzung erklärung",
            extras="beispiel beispielsatz notiz notizen anmerkung mehrzahl",
            labels="thema kategorie lektion kapitel woche stufe seite wortart genus artikel "
            "aussprache lautschrift",
            grammar="nomen substantiv adjektiv",
        ),
    ),
    _table(
        "pt",
        _QWERTY,
        _ACCENTS,
        Usage(
            "cp1252",
            "palavra palavras vocabulário termo",
            "significado tradução definição exemplo dica português inglês espanhol francês alemão",
            "o a os as um uma",
            "áàâãçéêíóôõúü",
            conjunctions="e",
            clues="dica dicas",
            meanings="significado tradução definição",
            extras="exemplo frase nota notas",
            labels="tema categoria unidade lição nível classe gênero género artigo pronúncia",
            grammar="substantivo verbo adjetivo advérbio",
        ),
    ),
    _table(
        "it",
        _QWERTY,
        _ACCENTS,
        Usage(
            "cp1252",
            "parola parole vocabolo vocaboli termine",
            "significato traduzione definizione esempio italiano inglese francese spagnolo tedesco",
            "il lo la l' i gli le un uno una un'",
            "àèéìíîòóùú",
            conjunctions="e ed",
            clues="indizio suggerimento",
            meanings="significato traduzione definizione",
            extras="esempio frase note plurale",
            labels="argomento categoria unità lezione livello pagina genere articolo pronuncia",
            grammar="sostantivo verbo aggettivo avverbio",
        ),
    ),
    _table(
        "nl",
        _QWERTY,
        _ACCENTS,
        Usage(
            "cp1252",
            "woord woorden woordenlijst begrip",
            "betekenis vertaling definitie voorbeeld nederlands engels frans duits spaans",
            "de het 't een zich",
            "áéèêëíïóöúü",
            conjunctions="en",
            clues="aanwijzing",
            meanings="betekenis vertaling definitie omschrijving",
            extras="voorbeeld voorbeeldzin opmerking meervoud",
            labels="thema categorie les hoofdstuk niveau woordsoort lidwoord uitspraak",
            grammar="werkwoord bijwoord znw ww bn",
        ),
    ),
    _table(
        "fi",
        "qwertyuiopå asdfghjklöä zxcvbnmšž",
        _BORROWED,
        Usage(
            "cp1252",
            "sana sanat sanasto",
            "merkitys käännös suomi englanti ruotsi saksa",
            "",
            "é",
            conjunctions="ja",
        ),
    ),
    _table(
        "sv",
        "qwertyuiopå asdfghjklöä zxcvbnm",
        _BORROWED,
        Usage(
            "cp1252",
            "ord glosa glosor",
            "betydelse översättning svenska engelska tyska franska spanska",
            "en ett att",
            "àé",
            conjunctions="och",
        ),
    ),
    _table(
        "da",
        "qwertyuiopå asdfghjklæø zxcvbnm",
        _BORROWED,
        Usage(
            "cp1252",
            "ord glose gloser",
            "betydning oversættelse dansk engelsk tysk fransk spansk",
            "en et at",
            "é",
            conjunctions="og",
        ),
    ),
    _table(
        "nb",
        "qwertyuiopå asdfghjkløæ zxcvbnm",
        _BORROWED,
        Usage(
            "cp1252",
            "ord glose gloser",
            "betydning oversettelse norsk engelsk tysk fransk spansk",
            "en ei et å",
            "àéêòóô",
            conjunctions="og",
        ),
    ),
    _table(
        "pl",
        "ąćęłńóśźż " + _QWERTY,
        _BORROWED,
        Usage(
            "cp1250",
            "słowo słowa słówko słówka wyraz",
            "znaczenie tłumaczenie definicja polski angielski niemiecki",
            "",
            "",
            conjunctions="i oraz",
        ),
    ),
    _table(
        "cs",
        "qwertzuiopř asdfghjklč yxcvbnmšž",
        "á>a ď>d éě>e í>i ň>n ó>o ť>t úů>u ý>y",
        Usage(
            "cp1250",
            "slovo slova slovíčko slovíčka",
            "význam překlad čeština česky angličtina anglicky němčina německy",
            "",
            "áďéěíňóťúůý",
            conjunctions="a",
        ),
    ),
    _table(
        "tr",
        "ertyuıopğü asdfghjklşi zcvbnmöç",
        "â>a î>i û>u",
        Usage(
            "cp1254",
            "kelime kelimeler sözcük",
            "anlam anlamı çeviri türkçe ingilizce almanca",
            "",
            "âîû",
            conjunctions="ve",
        ),
        capitals={"ı": "I", "i": "İ"},
    ),
    _table(
        "ru",
        "йцукенгшщзхъ фывапролджэ ячсмитьбю",
        "ёѐ>е ѝ>и",
        Usage(
            "cp1251",
            "слово слова",
            "значение перевод определение русский английский немецкий",
            conjunctions="и",
        ),
    ),
    _table(
        "uk",
        "йцукенгшщзхї фівапролджє ґячсмитьбю",
        "",
        Usage(
            "cp1251",
            "слово слова",
            "значення переклад українська англійська німецька",
            conjunctions="і й та",
        ),
    ),
    _table(
        "el",
        "ερτυθιοπ ασδφγηξκλ ζχψωβνμ",
        "ά>α έ>ε ή>η ίϊΐ>ι ό>ο ύϋΰ>υ ώ>ω",
        Usage(
            "cp1253",
            "λέξη λέξεις λεξιλόγιο",
            "σημασία μετάφραση ορισμός ελληνικά αγγλικά",
            "ο η το οι τα ένας μια μία ένα",
            conjunctions="και",
        ),
        finals={"σ": "ς"},
    ),
    _table(
        "he",
        "קראטופ שדגכעיחל זסבהנמצת",
        "װ>וו ױ>וי ײ>יי",
        Usage("cp1255", "מילה מילים מלה", "תרגום פירוש משמעות הגדרה עברית אנגלית"),
        finals=dict(zip("כמנפצ", "ךםןףץ", strict=True)),
        right_to_left=True,
    ),
    _table(
        "ar",
        "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ",
        "أإآٱ>ا ی>ي ک>ك " + _TATWEEL,
        Usage(
            "cp1256",
            "كلمة الكلمة كلمات الكلمات المفردات",
            "معنى المعنى ترجمة الترجمة عربي العربية إنجليزي الإنجليزية",
            conjunctions="و",
        ),
        right_to_left=True,
    ),
    _table(
        "fa",
        "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپوآئء",
        "يى>ی ك>ک أإٱ>ا ؤ>و ةۀ>ه " + _TATWEEL,
        Usage("cp1256", "کلمه واژه لغت", "معنی ترجمه فارسی انگلیسی", conjunctions="و"),
        right_to_left=True,
    ),
)

LANGUAGES: Mapping[str, Spelling] = MappingProxyType(
    {spelling.language or "en": spelling for spelling, _ in _TABLES}
)
"""Each language's spelling, by its code. English has the rule of a list without a language."""

USAGES: Mapping[str, Usage] = {spelling.language or "en": usage for spelling, usage in _TABLES}

NO_LANGUAGE = "none"
"""In place of a code: every letter is a tile as it is written, in any alphabet."""


def spelling_of(language: str | None) -> Spelling:
    """Raises `BadRequest` for a code that is not in `LANGUAGES`."""
    if language is None or language.strip().lower() == NO_LANGUAGE:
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
