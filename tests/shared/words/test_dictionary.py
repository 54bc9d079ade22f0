import string

from wordrace.words import SHIPPED, Dictionary, build_dictionaries, shipped


def english(length):
    return shipped("en", length) if length in SHIPPED["en"] else None


def test_one_dictionary_for_each_length_among_the_answers():
    built = build_dictionaries("mine", ["größe", "ox", "crane"], ["slate", "tree"])
    assert list(built) == [2, 5]
    assert built[5].answers == ("crane", "größe")
    assert built[5].guesses == ("crane", "größe", "slate")
    assert "slate" in built[5]
    assert "adieu" not in built[5]


def test_the_hash_follows_the_content_not_the_name_or_order():
    mine = Dictionary.of("mine", ["crane", "slate"])
    assert mine.hash == Dictionary.of("yours", ["slate", "crane"]).hash
    assert mine.hash != Dictionary.of("mine", ["crane"], ["slate"]).hash
    assert mine.hash != Dictionary.of("mine", ["crane", "slate"], any_letters=True).hash


def test_borrowing_falls_back_to_any_letters_for_a_length_that_the_lender_lacks():
    built = build_dictionaries("week", ["zorpy", "necessary"], borrow=english)
    assert built[5].answers == ("zorpy",)
    assert "crane" in built[5]
    assert "qqqqq" not in built[5]
    assert "qqqqqqqqq" in built[9]
    assert "zorpy" not in shipped()


def test_any_letters_allows_the_whole_alphabet_and_nothing_else():
    week = build_dictionaries("week", ["crane"], any_letters=True)[5]
    assert week.alphabet == tuple(string.ascii_lowercase)
    assert "zzzzz" in week
    assert not any(word in week for word in ["zzzz", "zzzzzz", "zzzz1", "zzzzé", "ZZZZZ", None])


def test_any_letters_does_not_betray_which_accents_the_words_have():
    first, second = (Dictionary.of("de", [word], any_letters=True) for word in ["größe", "äpfel"])
    assert first.alphabet == second.alphabet == (*string.ascii_lowercase, *"ßäöü")
    assert len(Dictionary.of("ru", ["ёжик"], any_letters=True).alphabet) == 33


def test_the_alphabet_is_made_of_tiles():
    assert Dictionary.of("hi", ["किला", "लाल"]).alphabet == ("कि", "ल", "ला")
