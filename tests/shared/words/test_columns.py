import pytest

from wordrace.words import ChoiceNeeded, ColumnNeeded, read_words

TWELVE = "about, guess, house, plant\nwater, light, green, stone\nriver, cloud, bread, chair"
CARDS = "English,Spanish\nhouse,perro\nwater,fuego"
PHRASES = "el perro\tdog\nla casa\thouse"
ANKI = "#separator:tab\n#html:false\nperro\tdog\tanimals\nfuego\tfire\tnature"
DEFINITIONS = "garden - a place for plants\nbridge - a way over water"
PAIRS = "apple pear\ngrape lemon\nmelon peach"
HOMOPHONES = "hear/here\nknight/night"
THEIR = "to/two/too\n" + HOMOPHONES
GRID = "about,guess,house\nwater,light,green"
OBJECTS = '[{"en": "house", "es": "perro"}, {"en": "water", "es": "fuego"}]'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWELVE, TWELVE.replace(",", "")),
        ("answer, because, ox\nfriend, word", "answer because ox friend word"),
        ("crane\nslate, house\nplant\nwater", "crane slate house plant water"),
        ('const WORDS = [\n"crane", "slate",\n"house", "plant"\n];', "crane slate house plant"),
        ('const WORDS = ["crane", "slate", "house", "plant"];', "crane slate house plant"),
        ("WORDS = {\n 'crane','slate', # birds, rocks\n 'house',\n}", "crane slate house"),
        ('import x\nlet w: string[] = [\n"crane", // a, bird\n"slate"]', "crane slate"),
        ("export default [\n'crane',\n'slate'\n]", "crane slate"),
        ("3\nhouse/SM\nplant/DG\nwater/MS", "house plant water"),
        ("word, count\ncrane, 5\nslate, 4", "crane slate"),
        ("word,count,added\ncrane,5,2024-01-31\nslate,4,2024-02-01", "crane slate"),
        ("word,count\ncrane,5\nice\tcream,3\nslate,4", "crane slate"),
        ("1 - crane\n2 - slate", "crane slate"),
        ("because friend people school", "because friend people school"),
        ("Monday Tuesday Friday Sunday", "monday tuesday friday sunday"),
        ("1. because 2. friend 3. people 4. school", "because friend people school"),
        ("1) because 2) friend\n3) people 4) school", "because friend people school"),
        ('word,example sentence\nrough,The sea is rough.\nflat,"Yes, it is flat."', "rough flat"),
        ("rough: not smooth\nancient: very old", "rough ancient"),
        (DEFINITIONS, "garden bridge"),
        ("word\ncrane\nslate", "crane slate"),
        ('[["crane", 5], ["slate", 4]]', "crane slate"),
    ],
)
def test_a_list_with_one_reading_needs_no_choice(text, words):
    assert read_words(text.encode()).words == tuple(words.split())


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        *((text, [1, 2]) for text in (CARDS, PHRASES, HOMOPHONES, PAIRS, OBJECTS)),
        *((text, [1, 2, 3]) for text in (ANKI, GRID, THEIR)),
        ("house, casa\nwater, agua", [1, 2]),
        ("house, casa, noun\nrun, correr, verb", [1, 2, 3]),
        ("the dog, perro\nthe cat, gato", [1, 2]),
        ("meaning,word\nbird,crane\nrock,slate", [1, 2]),
        ("crane\nslate\trock\nhouse\nplant", [1, 2]),
        ("rough: not smooth\nenormous: huge\nancient: very old", [1, 2]),
        ("1;house;9;perro\n2;water;8;fuego", [2, 4]),
    ],
)
def test_each_column_of_words_is_offered_and_none_is_guessed(text, numbers):
    with pytest.raises(ColumnNeeded, match=r"Choose column \d .* or all") as caught:
        read_words(text)
    assert list(caught.value.columns) == numbers


def test_a_column_is_offered_by_its_header_and_first_cells():
    with pytest.raises(ColumnNeeded) as caught:
        read_words(CARDS)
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
        (GRID.replace("guess", "guest"), "all", "about guest house water light green"),
        (TWELVE, 2, "guess light cloud"),
        ("big, large\tgrande\nsmall\tchico", 1, "big large small"),
        (OBJECTS, "es", "perro fuego"),
        ("crane\nslate", 1, "crane slate"),
        ("their/there/they're\n" + HOMOPHONES, "all", "their there hear here knight night"),
        (HOMOPHONES, 1, "hear knight"),
        ("cat, hear/here, dog", "all", "cat hear here dog"),
    ],
)
def test_a_chosen_column(text, column, words):
    found = read_words(text, column)
    assert (found.words, found.warning) == (tuple(words.split()), "")


@pytest.mark.parametrize("column", [0, 3, "French", "9" * 5000], ids=lambda c: str(c)[:9])
def test_a_column_that_is_not_there(column):
    with pytest.raises(ColumnNeeded, match=r"nothing in column.*'Spanish'"):
        read_words(CARDS, column)


@pytest.mark.parametrize(
    ("text", "column", "language", "words"),
    [
        ("english;french\ndog;chien\nhouse;maison", 2, "fr", "chien maison"),
        ("English;German\nDog;Hund", 2, "de", "hund"),
        ("Español;Inglés\nPerro;Dog", 2, "en", "dog"),
        ("vocabulary;meaning\ncrane;bird\nslate;rock", 1, None, "crane slate"),
        ("מילה;תרגום\nכלב;dog\nבית;house", 1, "he", "כלב בית"),
        ("de,en\nHund,dog\nMaus,mouse", 2, None, "dog mouse"),
        ("German word\tEnglish\nHund\tDog", 2, None, "dog"),
        ("Beast;Tier\ndog;köter\ncat;mieze", 1, None, "dog cat"),
        ("english;french\ndog;chien\nenglish;french\ncat;chat", 2, "fr", "chien chat"),
        ("singular;plural\nchild;children\nmouse;mice", 2, None, "children mice"),
        ("infinitive,past simple,past participle\ngo,went,gone\nsee,saw,seen", 1, None, "go see"),
        ("Vokabeln\nHund\nKatze", None, "de", "hund katze"),
    ],
)
def test_a_header_is_skipped_and_the_report_says_so(text, column, language, words):
    found = read_words(text, column, language=language)
    assert found.written == words.split()
    assert f"(title, header or total): '{text[:2]}" in found.report()


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Animals\ndog\nhorse\nmouse", "animals"),
        ("The Romans\ndog\nhorse\nmouse", "romans"),
        ("Pets\n\nDog\nHorse\nMouse", "pets"),
        ("Springtime\n\ndog\nhorse\nmouse", "springtime"),
        ("SPELLING\nDOG\nHORSE\nMOUSE", "spelling"),
        ("word\ndog\nhorse\nmouse", "word"),
        ("answer\ndog\nhorse\nmouse", "answer"),
        ("question;frage\ndog;hund\nhorse;pferd\nmouse;maus", "question"),
    ],
)
def test_a_first_row_that_may_be_either_is_asked_about(text, first):
    with pytest.raises(ChoiceNeeded, match="may be a header or words") as caught:
        read_words(text, 1)
    assert caught.value.choice == "header"
    assert read_words(text, 1, header=True).words == ("dog", "horse", "mouse")
    assert read_words(text, 1, header=False).words == (first, "dog", "horse", "mouse")


def test_a_phonics_list_is_asked_about_its_word():
    with pytest.raises(ChoiceNeeded, match="whether 'word' is a header"):
        read_words("word\nwork\nworm\nworld\nworth")


def test_a_word_under_a_title_is_asked_about():
    text = "Spelling list\nMonday\n\ndog\nhorse"
    with pytest.raises(ChoiceNeeded, match="whether 'Monday' is a header"):
        read_words(text)
    assert read_words(text, header=True).words == ("dog", "horse")


@pytest.mark.parametrize(
    ("text", "column", "cells"),
    [
        ("present\tpast\ngo\twent\nsee\tsaw", 2, "'present', 'past'"),
        ("Beast;Tier\nDog;Hund", 2, "'Beast', 'Tier'"),
        ("Week 3\n\nBeast;Tier\nDog;Hund", 2, "'Beast', 'Tier'"),
        ("ANIMALS\nHORSE\nMOUSE\nDOG", None, "'ANIMALS'"),
    ],
)
def test_a_first_row_that_is_played_is_named_with_the_way_to_skip_it(text, column, cells):
    found, headed, bare = (read_words(text, column, header=said) for said in (None, True, False))
    assert found.report(quote=True).splitlines()[1] == (
        f"The first row is played: {cells}. If it is a header, skip it with FILE#header=yes."
    )
    assert "The first row is played as words. If" in found.report()
    assert headed.words == found.words[1:]
    assert "first row" not in headed.report() + bare.report()


@pytest.mark.parametrize(
    "text",
    ["crane, slate", '["crane", "slate"]', "word,count\ncrane,5\nslate,4", "Pets:\ncat\ndog"],
)
def test_no_first_row_is_named_where_none_could_be_a_header(text):
    assert not read_words(text).first_row


def test_the_choice_of_a_header_decides_outright():
    assert read_words(CARDS, 2, header=False).words == ("spanish", "perro", "fuego")
    assert read_words("Tier;Beast\nHund;Dog", 2, header=True).words == ("dog",)
    assert read_words("Week 3\n\nTier;Beast\nHund;Dog", 2, header=True).words == ("dog",)
    assert read_words("crane\nslate", header=True).words == ("slate",)


def test_spaces_are_never_split_without_a_choice():
    with pytest.raises(ColumnNeeded):
        read_words(PAIRS.encode())


def test_a_word_that_strayed_into_the_counts_is_reported():
    found = read_words("crane,5\nslate,adieu\nhouse,3")
    assert found.skipped == {"in another column": ("adieu",)}


def test_a_label_does_not_turn_running_text_into_columns():
    found = read_words("Week 3: because, friend, answer")
    assert found.words == ("because", "friend", "answer")
    assert found.skipped == {"title, header or total": ("Week 3:",)}


def test_a_quoted_cell_may_span_lines():
    found = read_words('word,meaning\nrough,"not\nsmooth # so\nat all"\nflat,even', "word")
    assert found.words == ("rough", "flat")
