import pytest

from tests.support.spreadsheets import ods, xlsx
from wordrace.words import ChoiceNeeded, WordListError, read_words

CODE_PAGES = [
    ("ışık\nkitap", "cp1254", "tr"),
    ("čaj\nřeka", "cp1250", "cs"),
    ("łąka\nśnieg", "cp1250", "pl"),
    ("νερό\nσπίτι", "cp1253", "el"),
    ("книга\nбуква", "cp1251", "ru"),
    ("כלב\nשלום", "cp1255", "he"),
    ("كتاب\nقلم", "cp1256", "ar"),
]


@pytest.mark.parametrize(("text", "code_page", "language"), CODE_PAGES)
@pytest.mark.parametrize("unicode", [None, "utf-8", "utf-8-sig", "utf-16"])
def test_words_are_read_as_written(text, code_page, language, unicode):
    assert read_words(text.encode(unicode or code_page), language=language).written == text.split()


@pytest.mark.parametrize(
    "data",
    [
        *(text.encode(code_page) for text, code_page, _ in CODE_PAGES),
        "größe\nkäfer\nhaus".encode("mac-roman"),
        "größe\nkäfer\nhaus".encode("cp850"),
        "crane\nniño\n".encode() + "café\n".encode("cp1252"),
    ],
)
@pytest.mark.parametrize("language", [None, "none", "fr", "es", "de"])
def test_another_code_page_ends_in_a_message_and_no_garbled_word(data, language):
    with pytest.raises(ChoiceNeeded, match="Save it as UTF-8, or choose another language"):
        read_words(data, language=language)


def test_the_whole_file_decides_its_encoding():
    data = ("maison\n" * 40_000 + "école").encode("cp1252")
    assert read_words(data, language="fr").written == ["maison", "école"]


def test_a_tab_separated_arabic_glossary():
    text = "كتاب\tbook\nقلم\tpen"
    for data in (text, text.encode()):
        assert read_words(data, 1, language="ar").written == ["كتاب", "قلم"]


@pytest.mark.parametrize("saved", [lambda text: xlsx({"Words": text, "Sheet2": ""}), ods])
@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Woche 3\t\n\t\nDeutsch\tEnglisch\ndie Tür, -en\tdoor\nlaufen\tto run", 1),
        ("\tWort\tAnzahl\n\tTür\t7\n\tlaufen\t5", None),
        ("Tür, die\nlaufen", None),
    ],
)
def test_a_sheet_is_read_as_its_text_is(saved, text, column):
    found, plain = (read_words(data, column, language="de") for data in (saved(text), text))
    assert (found.words, found.skipped) == (("tür", "laufen"), plain.skipped)


def test_true_and_false_are_words_though_a_sheet_keeps_them_as_booleans():
    assert read_words(xlsx({"Words": "maybe\nTRUE\nFALSE"})).words == ("maybe", "true", "false")


def test_several_sheets_of_words_are_listed():
    book = xlsx({"Week 1": "crane", "Marks": "7", "Week 2": "slate"})
    with pytest.raises(ChoiceNeeded, match=r"Choose sheet 1 \('Week 1'\), 3 \('Week 2'\)"):
        read_words(book)
    assert read_words(book, sheet="week 2").words == read_words(book, sheet=3).words == ("slate",)
    with pytest.raises(ChoiceNeeded, match="no words in a sheet 'marks'"):
        read_words(book, sheet="Marks")


@pytest.mark.parametrize(
    "data",
    [
        xlsx({"Far": {"A1": "crane", "XFD1048576": "slate"}}),
        xlsx({"Far": {"A1": "crane", "Z1048576": "slate"}}),
        xlsx({"Far": {"XFD1048576": "slate"}}),
        ods("crane", repeated=9_000),
        ods("crane", repeated=1_000),
    ],
    ids=["corners", "sparse", "one far cell", "repeated", "a million"],
)
def test_a_small_file_of_a_vast_sheet_is_refused(data):
    with pytest.raises(WordListError, match="too large"):
        read_words(data)
