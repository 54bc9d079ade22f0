"""The lists besides English. They are rebuilt from downloads, so only the result is checked."""

import subprocess
import sys
import unicodedata
from importlib.resources import files

import pytest

from scripts.words.building import by_tiles, screening
from wordrace.rules.languages import LANGUAGES
from wordrace.words import SHIPPED, shipped
from wordrace.words.catalogue import unfit_words

each_language = pytest.mark.parametrize("code", [code for code in SHIPPED if code != "en"])


def lines(code, name):
    return (files("wordrace.words") / code / name).read_text(encoding="utf-8").splitlines()


@each_language
@pytest.mark.parametrize(("kind", "least"), [("answers", 800), ("guesses", 5000)])
def test_each_word_is_listed_once_and_is_five_keys_of_the_keyboard(code, kind, least):
    spelling, words = LANGUAGES[code], lines(code, f"{kind}-5.txt")
    tiles = [spelling.fold(word) for word in words]
    assert len(words) >= least
    assert tiles == sorted(set(tiles))
    assert {len(word) for word in tiles} == {5}
    assert set("".join(tiles)) <= set("".join(spelling.keyboard))
    assert words == [unicodedata.normalize("NFC", word.lower()) for word in words]


@each_language
def test_the_screening_is_applied(code):
    guesses = set(lines(code, "guesses-5.txt"))
    tiles = set(shipped(code).guesses)
    refused = set(by_tiles(code, screening(code, "guess-exclusions")))
    assert set(lines(code, "answers-5.txt")) == screening(code, "answers") <= guesses
    assert refused
    assert not refused & tiles
    assert set(by_tiles(code, screening(code, "guess-additions"))) - refused <= tiles
    added = screening(code, "guess-additions") | screening(code, "answers")
    assert guesses & screening(code, "not-words") <= added
    assert unfit_words(code) == set(by_tiles(code, screening(code, "unfit"))) | refused
    assert unfit_words(code).isdisjoint(shipped(code).answers)


@each_language
def test_the_notice_ships_beside_the_lists(code):
    assert "model-labelled" in " ".join(lines(code, "NOTICE.txt"))


@pytest.mark.parametrize(
    ("code", "answers", "only_guesses", "refused"),
    [
        ("es", "árbol sueño lápiz comer", "casas tengo dirán buena comió", "quero peter knorr"),
        ("fr", "école élève cœur aimer", "fêtes parla étais belle osiez", "which david nègre"),
        ("de", "größe käfer übung lesen", "bäume liest gutem wären kinds", "xaver peter neger"),
        ("pt", "avião força saúde fugir", "casas fique nasço leões estão", "after pedro viado"),
        ("it", "città caffè fiume udire", "gatti paghi dirlo vuole belle", "zione paola froci"),
        ("nl", "ijzer ruïne beter lopen", "boten loopt kopje mooie wreef", "breda xviii neger"),
    ],
)
def test_what_may_be_an_answer_or_a_guess(code, answers, only_guesses, refused):
    words = shipped(code)
    for word in answers.split():
        assert words.fold(word) in words.answers, word
        assert words.spelt(words.fold(word)) == word
    for tiles in map(words.fold, only_guesses.split()):
        assert (tiles in words.answers, tiles in words) == (False, True), tiles
    assert [word for word in refused.split() if words.fold(word) in words] == []


@pytest.mark.parametrize(
    ("code", "ordinary"),
    [
        ("es", "actos buses debut beige oíste urgía añoro hurta ñoqui serte dales"),
        ("fr", "seaux bossu exigu untel déçut goulu prêta caméo"),
        ("it", "super doppi sagge annoi ingoi intuì vasai cince"),
        ("pt", "titio fomes ratas dália xamãs baobá enjoe beges"),
    ],
)
def test_ordinary_words_are_guesses(code, ordinary):
    words = shipped(code)
    assert [word for word in ordinary.split() if words.fold(word) not in words] == []


def test_a_language_is_not_read_until_it_is_used():
    program = """
import pathlib, sys
def note(event, arguments):
    if event == "open" and str(arguments[0]).endswith("-5.txt"):
        print(pathlib.Path(arguments[0]).parent.name)
sys.addaudithook(note)
from wordrace.words import shipped
print("imported")
shipped("fr")
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said.split() == ["imported", "fr", "fr"]
