import pytest

from wordrace.words import ColumnNeeded, read_words

TWELVE = "about, guess, house, plant\nwater, light, green, stone\nriver, cloud, bread, chair"
CARDS = "English,Spanish\nhouse,perro\nwater,fuego"
PHRASES = "el perro\tdog\nla casa\thouse"
ANKI = "#separator:tab\n#html:false\nperro\tdog\tanimals\nfuego\tfire\tnature"
DEFINITIONS = "garden - a place for plants\nbridge - a way over water"
PAIRS = "apple pear\ngrape lemon\nmelon peach"
GRID = "about,guess,house\nwater,light,green"
OBJECTS = '[{"en": "house", "es": "perro"}, {"en": "water", "es": "fuego"}]'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWELVE, TWELVE.replace(",", "")),
        ("answer, because\nfriend, word", "answer because friend word"),
        ("Answer, Because\nfriend, ox,\nhouse, 7", "answer because friend ox house"),
        ("crane\nslate, house\nplant\nwater", "crane slate house plant water"),
        ('const WORDS = [\n"crane", "slate",\n"house", "plant"\n];', "crane slate house plant"),
        ('const WORDS = ["crane", "slate", "house", "plant"];', "crane slate house plant"),
        ("WORDS = {\n 'crane','slate', # birds, rocks\n 'house',\n}", "crane slate house"),
        ('import x\nlet w: string[] = [\n"crane", // a, bird\n"slate"]', "crane slate"),
        ("export default [\n'crane',\n'slate'\n]", "crane slate"),
        ("3\nhouse/SM\nplant/DG\nwater/MS", "house plant water"),
        ("word, count\ncrane, 5\nslate, 4", "crane slate"),
        ("word,count,added\ncrane,5,2024-01-31\nslate,4,2024-02-01", "crane slate"),
        ("1 - crane\n2 - slate", "crane slate"),
        ('[["crane", 5], ["slate", 4]]', "crane slate"),
    ],
)
def test_a_list_with_one_reading_needs_no_choice(text, words):
    assert read_words(text.encode(), strict=True).words == tuple(words.split())


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        *((text, [1, 2]) for text in (CARDS, PHRASES, DEFINITIONS, PAIRS, OBJECTS)),
        *((text, [1, 2, 3]) for text in (ANKI, GRID, "crane slate adieu")),
        ("1;house;9;perro\n2;water;8;fuego", [2, 4]),
    ],
)
def test_a_strict_reading_offers_each_column_of_words(text, numbers):
    with pytest.raises(ColumnNeeded, match=r"Choose column \d .* or all") as caught:
        read_words(text, strict=True)
    assert list(caught.value.columns) == numbers


def test_a_column_is_offered_by_its_header_and_first_cells():
    with pytest.raises(ColumnNeeded) as caught:
        read_words(CARDS, strict=True)
    assert caught.value.columns[2] == ["Spanish", "perro", "fuego"]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        (CARDS, "Spanish", "perro fuego"),
        (CARDS.lower(), " SPANISH ", "perro fuego"),
        (CARDS, 2, "perro fuego"),
        (CARDS.replace(",", ", "), 2, "perro fuego"),
        ("English,Spanish\n,perro\n,fuego", 2, "perro fuego"),
        (CARDS, "1", "house water"),
        (CARDS, "all", "house perro water fuego"),
        ("My cards\n\n" + CARDS, "spanish", "perro fuego"),
        ("Exported,2024-01-31\n\n" + CARDS, "spanish", "perro fuego"),
        (ANKI, 1, "perro fuego"),
        (DEFINITIONS, 1, "garden bridge"),
        ("garden: a place, green\nbridge: a way, wet", 1, "garden bridge"),
        (PAIRS, "all", PAIRS),
        (PAIRS, 2, "pear lemon peach"),
        (GRID, "all", GRID.replace(",", " ")),
        (TWELVE, 2, "guess light cloud"),
        ("big, large\tgrande\nsmall\tchico", 1, "big large small"),
        (OBJECTS, "es", "perro fuego"),
        ("crane\nslate", 1, "crane slate"),
    ],
)
def test_a_chosen_column(text, column, words):
    found = read_words(text, column, strict=True)
    assert (found.words, found.warning) == (tuple(words.split()), "")


@pytest.mark.parametrize("column", [0, 3, "French", "9" * 5000], ids=lambda c: str(c)[:9])
def test_a_column_that_is_not_there(column):
    with pytest.raises(ColumnNeeded, match=r"nothing in column.*'Spanish'"):
        read_words(CARDS, column)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CARDS, "house water"),
        (PHRASES, "dog house"),
        (ANKI, "perro fuego"),
        (DEFINITIONS, "garden bridge"),
        (GRID, GRID.replace(",", " ")),
        ("meaning,word\nbird,crane\nrock,slate", "crane slate"),
        ("en,crane,5\nen,slate,4", "crane slate"),
    ],
)
def test_without_a_choice_a_column_is_taken_with_a_warning(text, words):
    found = read_words(text.encode())
    assert found.words == tuple(words.split())
    assert "Warning: The list has several columns of words. Choose column 1" in found.report()


def test_spaces_are_never_split_without_a_choice():
    with pytest.raises(ColumnNeeded):
        read_words(PAIRS.encode())


def test_a_word_that_strayed_into_the_counts_is_reported():
    found = read_words("crane,5\nslate,adieu\nhouse,3", strict=True)
    assert found.skipped == {"in another column": ("adieu",)}


def test_a_label_does_not_turn_running_text_into_columns():
    found = read_words("Week 3: because, friend, answer", strict=True)
    assert found.words == ("friend", "answer")
    assert found.skipped == {"has a digit": ("Week 3: because",)}
