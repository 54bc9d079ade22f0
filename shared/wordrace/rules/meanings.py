"""Where a word's meaning is to be read."""

from wordrace.rules.settings import Settings

_EDITIONS = {"nb": "no"}
_SMALL_IN_GERMAN = (
    "aktiv allzu alpin anbei antik atmen außen außer baden banal bauen beben beide beten bevor "
    "blank blass blind blond boxen braun breit büßen dabei dafür daher dahin damit danke daran "
    "darum davon davor desto dicht durch ebnen eckig ehren eigen eilen eilig einig einst eisig "
    "eitel eklig empor enden enorm erben ernst etwas exakt extra falls fatal fegen flach flink "
    "flott frech fremd fromm fähig fügen garen geben gegen gehen gemäß genau genug gerne glatt "
    "grell gütig haben hager hallo hauen heben hegen herab heran herum heute hexen hinab hinzu "
    "holen human hupen hurra hören hüten ideal immer immun indem innen innig irren jagen jetzt "
    "kauen klein knapp knien krank krass kraus krumm labil laden lange ledig legal legen leise "
    "lesen links loben lösen löten lügen mager malen minus mixen mobil mutig mähen mäßig mögen "
    "mürbe nackt nagen neben netto nicht nobel nähen nötig offen orten platt plump polar prall "
    "prima prost quasi ragen rasch raten reden rosig rufen ruhen ruhig rügen sagen sanft sauer "
    "scheu schon schön sechs sehen selig sogar somit sonst sowie spitz stark starr statt steif "
    "steil stets still stolz stumm sägen tauen teuer toben total trist trotz träge tätig tönen "
    "töten ulkig umher ungut unten unter uralt vegan vital vorab voran vorne warum weben weder "
    "wegen wehen weich wenig wider wieso wobei wofür woher wohin womit woran wovon wüten zirka "
    "zivil zudem zuvor zwölf zügig ätzen übrig üppig "
)
SMALL_IN_GERMAN = frozenset(_SMALL_IN_GERMAN.split())
"""The shipped German answers that are not chiefly nouns. It is model-labelled."""


def meaning_url(word: str, settings: Settings) -> str | None:
    """A word's page in its language's Wiktionary, or None if the language is not known.

    Words are kept in lower case, and Wiktionary's titles are not. Its search goes to the exact
    title if there is one, and otherwise to the same word in another case.
    """
    # English has the rule of a list without a language, so only its name tells.
    language = settings.language or ("en" if settings.dictionary == "en" and word.isascii() else "")
    if not language:
        return None
    if language == "de" and word not in SMALL_IN_GERMAN:
        word = word.capitalize()
    return f"https://{_EDITIONS.get(language, language)}.wiktionary.org/?search={word}"
