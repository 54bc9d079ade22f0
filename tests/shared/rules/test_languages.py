import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import START, solo
from tests.support.languages import CASES
from wordrace import protocol, rules
from wordrace.refusals import BadRequest, HardMode, NotInWordList
from wordrace.rules.languages import LANGUAGES
from wordrace.words import Dictionary, build_dictionaries, read_words, shipped

#: The letters beyond a to z that each language is written in, by Unicode's CLDR 48.
WRITTEN_WITH = {
    "es": "áéíñóúü",
    "fr": "àâæçéèêëîïôœùûüÿ",
    "de": "äößü",
    "pt": "áàâãçéêíóòôõú",
    "it": "àéèìòù",
    "nl": "áäéëíïóöúü",
    "fi": "šžåäö",
    "sv": "àéåäö",
    "da": "æøå",
    "nb": "àéóòôæøå",
    "pl": "ąćęłńóśźż",
    "cs": "áčďéěíňóřšťúůýž",
    "tr": "çğıİöşü",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "el": "αάβγδεέζηήθιίϊΐκλμνξοόπρσςτυύϋΰφχψωώ",
    "he": "אבגדהוזחטיכךלמםנןסעפףצץקרשת",
    "ar": "ءأؤإئاآبةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
    "fa": "آاءأؤئبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهةی",
}
_TRICKY = (
    "Iİıiẞßςσΐǰŉﬁĳｃ´ \u00a0\u0301\u0306\u0307\u0308\u0345\u064e\u0654\u0640\u200c\u1100\u1161ﻻﷲ"
)
_LETTERS = st.sampled_from(_TRICKY + "".join(WRITTEN_WITH.values()))


def dictionary_of(language, *words):
    found = read_words("\n".join(words), language=language or "none")
    built = build_dictionaries("own", found.words, language=language, spellings=found.spellings)
    [dictionary] = built.values()
    return dictionary


def marks_after(game, words, *typed):
    for word in typed:
        game = rules.guess(game, "a", word, words, START)
    return protocol.view(game, "a", START).me.rows[-1].marks


@pytest.mark.parametrize("case", CASES, ids=str)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_what_is_typed_and_what_is_listed_fold_alike(case, form):
    typed, listed = (unicodedata.normalize(form, text) for text in (case.typed, case.answer))
    words = dictionary_of(case.language, listed, LANGUAGES[case.language].fold(typed))
    assert case.tiles in words.answers
    assert words.spelt(case.tiles) == case.answer
    assert marks_after(solo(case.tiles, length=words.length), words, typed) == case.marks


def test_every_language_has_right_values():
    assert {case.language for case in CASES} == set(LANGUAGES) == {"en", *WRITTEN_WITH}


@pytest.mark.parametrize("language", WRITTEN_WITH)
def test_every_letter_of_the_language_can_be_typed_and_is_one_key(language):
    spelling = LANGUAGES[language]
    keys, letters = "".join(spelling.keyboard), WRITTEN_WITH[language]
    assert set(spelling.fold(letters)) <= set(keys)
    assert spelling.fold(spelling.upper(letters)) == spelling.fold(letters)
    assert spelling.fold(keys) == keys
    assert len(set(spelling.upper(keys))) == len(keys)
    assert max(map(len, spelling.keyboard)) <= 12


@pytest.mark.parametrize("language", ["de", "fi", "sv", "da", "nb", "pl", "uk"])
def test_an_alphabets_own_letters_never_fold(language):
    own = "".join(letter for letter in WRITTEN_WITH[language] if letter not in "àéòóô")
    assert LANGUAGES[language].fold(own) == own


@given(st.text(_LETTERS | st.characters(), max_size=8))
def test_folding_twice_changes_nothing(text):
    for spelling in LANGUAGES.values():
        word = spelling.fold(text)
        assert spelling.fold(word) == word
        assert spelling.fold(spelling.shown(word)) == word


@given(st.sampled_from(sorted(WRITTEN_WITH)), st.data())
def test_every_listed_word_can_be_typed_on_its_keyboard(language, data):
    letters = st.sampled_from(WRITTEN_WITH[language] * 10 + _TRICKY)
    listed = data.draw(st.lists(st.text(letters, min_size=2, max_size=6), max_size=10))
    own = [LANGUAGES[language].keyboard[0]] * 100
    found = read_words("\n".join(own + listed), "1", language=language)
    built = build_dictionaries("own", found.words, language=language, spellings=found.spellings)
    for words in built.values():
        keys = {key for row in words.keyboard for key in row}
        for word in words.answers:
            assert set(word) <= keys
            assert words.fold(word) == words.fold(words.spelt(word)) == word


def test_hard_mode_names_turkish_letters_by_their_own_capitals():
    words = dictionary_of("tr", "kitap", "kilim", "kadın")
    with pytest.raises(HardMode, match="2nd letter must be İ"):
        marks_after(solo("kitap", difficulty="hard"), words, "KİLİM", "KADIN")


@pytest.mark.parametrize(
    ("words", "typed", "letter"),
    [
        (shipped("en"), "книга", "К"),
        (shipped("en"), "дом", "Д"),
        (shipped("en"), "молоко", "М"),
        (dictionary_of("ru", "книга"), "kнига", "K"),
        (dictionary_of("tr", "kitap"), "water", "W"),
    ],
)
def test_a_word_in_the_wrong_alphabet_says_so(words, typed, letter):
    with pytest.raises(NotInWordList, match=f"^{letter} is not in this game's alphabet"):
        marks_after(solo(words.answers[0]), words, typed)


def test_a_short_list_does_not_say_which_letters_it_lacks():
    with pytest.raises(NotInWordList, match="Not in the word list"):
        marks_after(solo(), Dictionary.of("own", ["crane"]), "fuzzy")


def test_a_list_without_a_language_keeps_its_accents_and_its_hash():
    words = dictionary_of(None, "Élève", "école", "ecole", "ｃｒａｎｅ")
    assert words.answers == ("ecole", "école", "élève", "ｃｒａｎｅ")
    assert (
        words.hash
        == dictionary_of("none", *words.answers).hash
        == "616f338a717d6daf186d56278514183f"
    )
    assert marks_after(solo("élève"), words, "ecole") == "BBBYG"
    assert marks_after(solo("ｃｒａｎｅ"), words, "ｃｒａｎｅ") == "GGGGG"


def test_the_language_and_the_spellings_are_part_of_the_hash():
    lists = [(None, "eleve"), ("fr", "eleve"), ("it", "eleve"), ("fr", "élève")]
    assert len({dictionary_of(*each).hash for each in lists}) == 4


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("côte\ncôté\ncote", "côte"),
        ("cote\ncôté", "cote"),
        ("word,count\ncôte,5\ncôté,90\ncote,7", "côté"),
        ("rank,word,count\n1,côte,5\n2,côté,90\n3,cote,7", "côté"),
        ("rank,word\n1,côte\n2,côté\n3,cote", "côte"),
    ],
)
def test_entries_with_the_same_tiles_are_one_word_in_its_commoner_spelling(text, shown):
    assert read_words(text, language="fr").written == [shown]


def test_a_list_that_does_not_fit_says_how_many_were_skipped_and_shows_some():
    report = read_words("книга\nїжаки\nhouse\nветер", language="ru").report()
    assert "Skipped 2 (has a letter of another alphabet): 'їжаки', 'house'" in report


def test_borrowed_guesses_are_folded_as_the_borrower_spells():
    lender = dictionary_of(None, "école", "größe", "house")
    [words] = build_dictionaries("own", ["eleve"], borrow=lambda _: lender, language="fr").values()
    assert words.guesses == ("ecole", "eleve", "house")


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(BadRequest, match=r"ar, cs, da, de, .* uk"):
        read_words("crane", language="xx")
