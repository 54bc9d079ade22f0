import itertools
import json
import string

import pytest

from tests.support.spreadsheets import xlsx
from wordrace.words import build_dictionaries, read_words
from wordrace.words.wordlist import MAX_CARDS

ANKI = "#separator:tab\n#html:true\n"


def clues(data, column=1, **choices):
    return [word.clue for word in read_words(data, column, **choices).listed]


@pytest.mark.parametrize(
    "between", ["\t", ",", ";", "|", ", ", " - ", " = ", "=", ": ", " → ", " "]
)
@pytest.mark.parametrize(
    "clue",
    [
        "The Dog!",
        "to run (fast), to jog",
        "1. a pet 2. a hound",
        '\'tis a "pet"',
        "this # sign",
        "狗，犬",
        "كلب، جرو",
        "🐶",
        "R&D < 5",
    ],
)
def test_a_clue_stays_as_it_was_written(between, clue):
    cards = [("casa", "a house"), ("perro", clue), ("gato", "cat"), ("agua", "water")]
    found = read_words("\n".join(map(between.join, cards)), 1, header=False)
    assert [(word.tiles, word.clue) for word in found.listed] == cards
    assert not found.skipped


@pytest.mark.parametrize(
    ("text", "column", "right"),
    [
        (
            'word,meaning\nrough,"not\nsmooth, ""at all"""\nbig,large',
            1,
            'not smooth, "at all"|large',
        ),
        ('perro\t"Woof" it says\ngato\t#1 pet', 1, '"Woof" it says|#1 pet'),
        ("1. The dog - perro\n2. A cat - gato", 2, "The dog|A cat"),
        ("garden - a place - for plants\nbridge - a way", 1, "a place - for plants|a way"),
        (
            "rough - not smooth; uneven\nbig - very large; huge",
            None,
            "not smooth; uneven|very large; huge",
        ),
        ("perro—dog\ngato\xa0-\xa0cat\nvaca:cow", 1, "dog|cat|cow"),
        ("the # sign\thash\na small point\tdot", 2, "the # sign|a small point"),
        ('Word, Meaning, Unit\ncasa,"house, home", 1\nsol, sun, 2', 1, "house, home|sun"),
        ("PERRO,DOG\nGATO,CAT", 1, "DOG|CAT"),
        ("perro,dog;gato,the cat", 1, "dog|the cat"),
        ("perro,dog\ngato,cat\nsol # later, maybe", 1, "dog|cat|"),
        ("| Word | Meaning |\n|---|---|\n| perro | dog |\n| gato | cat |", "word", "dog|cat"),
        ("big, large\tgrande\nsmall\tchico", 1, "grande|grande|chico"),
        ("perro,\ngato,cat\nperro,dog\ngato,tomcat", 1, "dog|cat"),
        (
            ANKI + "agua\t<b>H</b><sub>2</sub>O<br>wet&nbsp;[sound:a.mp3]\nsol\tsun",
            1,
            "H2O wet|sun",
        ),
        ("#separator:semicolon\nsal;&quot;salt&quot;;food\nsol;&lt;b&gt;;sky", 1, '"salt"|<b>'),
        (
            ANKI + "#guid column:1\n#tags column:3\nf8Kx\tsol\tsky\tsun\nzQwp\tsal\tfood\tsalt",
            2,
            "sun|salt",
        ),
        (
            json.dumps([{"word": "sol", "clue": "- sun"}, {"word": "sal", "clue": None}]),
            1,
            "- sun|",
        ),
    ],
)
def test_each_layout_gives_its_clues(text, column, right):
    assert clues(text, column) == [clue or None for clue in right.split("|")]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("English,Spanish,Example\ndog,perro,Ladra mucho\ncat,gato,Dice miau", 2),
        ("Word,Example,Meaning\nperro,Ladra mucho,dog\ngato,Dice miau,cat", 1),
        ("Word,Definition,Clue\nperro,a canine,dog\ngato,a feline,cat", 1),
        ("Nr;Artikel;Wort;Plural;Englisch\n1;der;Hund;Hunde;dog\n2;die;Katze;Katzen;cat", 3),
        ("Word,Topic,English\nperro,farm,dog\ngato,home,cat", 1),
        ("perro,12,A1,noun,/ˈpero/,dog\ngato,7,A2,noun,/ˈgato/,cat", 1),
        ("pets,perro,dog\npets,gato,cat", 2),
        ("Hund\tder\t-e\tdog\nKatze\tdie\t-n\tcat", 1),
        ("perro\tEl perro ladra\tdog\ngato\tUn gato negro\tcat", 1),
        ("perro, dog, 3\ngato, cat, 4", 1),
    ],
)
def test_of_several_columns_the_clue_is_what_a_teacher_would_mean(text, column):
    assert clues(text, column) == ["dog", "cat"]


@pytest.mark.parametrize(
    "text",
    [
        "word,count\ncrane,1200\nslate,800",
        "crane 1200\nslate 800",
        "word,meaning\none,1\ntwo,2",
        "house\tNN\t900\nrun\tVB\t800\nbig\tJJ\t700",
        "house,house,900\nruns,run,800\nbig,big,700",
        "word,tags\ncrane,birds\nslate,rocks",
        "crane,noun\nrun,verb\nbig,adj.",
        "crane,Unit 1\nslate,Unit 2",
        "3\nhouse/SM\nplant/DG\nwater/MS",
    ],
)
def test_numbers_and_tags_are_no_clues(text):
    assert set(clues(text, header="tags" in text or None)) == {None}


def test_a_long_clue_is_not_repeated_without_end():
    found = read_words(
        "big, " * 2000 + "large\t" + "very " * 2000 + "\nsmall\ttiny", 1, header=False
    )
    assert sum(bool(entry.clue) for entry in found.entries) == 21


def test_all_columns_as_words_leave_no_clue():
    assert clues("perro,dog\ngato,cat", "all") == [None] * 4


def test_a_dictionary_has_no_clues_and_clues_change_no_hash():
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=3))
    lines = [f"{word}\tmeaning of {word}" for word in itertools.islice(words, MAX_CARDS + 1)]
    found = read_words("\n".join(lines), 1, header=False)
    assert (found.entries, {word.clue for word in found.listed}) == ([], {None})
    cards, plain = read_words("crane - a bird\nslate - a rock", 1), read_words("crane\nslate")
    assert cards.listed[0].clue == "a bird"
    assert len({build_dictionaries("x", read.words)[5].hash for read in (cards, plain)}) == 1


def test_a_vocabulary_sheet_keeps_each_entry_in_its_place():
    rows = "Deutsch\tEnglisch\ndie Lampe, -n\tthe lamp\nguten Tag\tHello!\n\tcat\nder Bär\ta bear"
    found = read_words(xlsx({"Woche 3": rows}), "deutsch", language="de")
    assert found.entries == [
        ("Deutsch Englisch", "title, header or total", None),
        ("lampe", None, "the lamp"),
        ("guten Tag", "has a space", "Hello!"),
        ("", "empty", "cat"),
        ("bär", None, "a bear"),
    ]
    assert found.report().startswith("Read 2 words and 2 clues (spreadsheet, column 1).")


@pytest.mark.parametrize(
    ("clue", "reason"),
    [
        ("so " * 66 + "big", "clue longer than 200 characters"),
        ("a \x1b[2J bird", "clue has a control character"),
        ("a \u202e bird", "clue has a control character"),
    ],
)
def test_a_clue_that_cannot_be_shown_is_reported_and_kept_whole(clue, reason):
    found = read_words(f"crane\t{clue}\nslate\ta grey rock")
    assert [(w.tiles, w.clue) for w in found.listed] == [("crane", None), ("slate", "a grey rock")]
    assert found.entries[0] == ("crane", reason, clue)
    assert f"Left 1 word without a clue ({reason}): 'crane'" in found.report()
