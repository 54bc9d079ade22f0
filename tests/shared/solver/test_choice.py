from math import log2

import numpy as np
import pytest

from tests.support.solving import best_result, experts_result, invented, play, split
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import Row, score
from wordrace.solver import NoWordFits, choose
from wordrace.solver.lexicon import Lexicon
from wordrace.solver.splits import mean_over_answers
from wordrace.words import Dictionary, shipped

DIFFICULTIES = ["normal", "hard", "ultra"]
TRAP = Dictionary.of(
    "trap",
    ["bight", "fight", "light", "might", "night", "right", "sight", "tight", "wight"],
    ["blimp", "frown", "swarm", "flown"],
)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("bot", BOT_NAMES)
def test_every_bot_plays_legally_and_finds_any_allowed_word(bot, difficulty):
    for dictionary in [
        TRAP,
        Dictionary.of("one", ["größe"]),
        invented("abcdefg", 2, 10, 16, seed=1),
        invented(["क", "कि", "म", "ö"], 15, 8, 16, seed=2),
    ]:
        for answer in dictionary.guesses:
            assert play(bot, dictionary, answer, difficulty, 20, seed=1)[-1] == answer


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("bot", ["random", "expert"])
def test_with_any_letters_a_word_on_no_list_is_found(bot, difficulty):
    dictionary = Dictionary.of("free", ["crane", "slate"], any_letters=True)
    for answer in ["zzazz", "enarc", "queue", "aabba"]:
        assert play(bot, dictionary, answer, difficulty, 20, seed=1)[-1] == answer


@pytest.mark.parametrize("max_guesses", [1, 2, 3, 6])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("seed", range(3))
def test_the_expert_matches_an_exhaustive_search(seed, difficulty, max_guesses):
    dictionary = invented("abcdefghij", 3, 12, 16, seed)
    rules = {"difficulty": difficulty, "max_guesses": max_guesses}
    assert experts_result(dictionary, **rules) == best_result(dictionary, **rules)


def test_the_expert_avoids_a_trap_that_hard_mode_would_close():
    assert all(play("expert", TRAP, answer, "hard", 4)[-1] == answer for answer in TRAP.answers)
    assert any(play("frequency", TRAP, answer, "hard", 4)[-1] != answer for answer in TRAP.answers)


def test_of_equal_trees_the_expert_takes_the_one_that_may_win_at_once():
    dictionary = Dictionary.of("test", ["bight", "fight", "light"], ["blimp"])
    assert choose("expert", dictionary, []) in dictionary.answers


@pytest.mark.parametrize("bot", ["entropy", "expert"])
def test_the_last_guess_is_one_that_may_win(bot):
    rows = [Row("tight", "BGGGG")]
    assert choose(bot, TRAP, rows) not in TRAP.answers
    assert choose(bot, TRAP, rows, max_guesses=2) in TRAP.answers


def test_frequency_counts_each_untried_letter_once():
    dictionary = Dictionary.of("test", ["eee", "eat", "tea", "ten", "bed"])
    assert choose("frequency", dictionary, []) == "eat"
    # A is in all three words, but tried. Of the rest, only B and T are in two.
    dictionary = Dictionary.of("test", ["abc", "abt", "atx"])
    assert choose("frequency", dictionary, [Row("azz", "GBB")]) == "abt"


def test_vowels_have_a_bonus_on_the_first_two_turns():
    dictionary, miss = Dictionary.of("test", ["bcd", "éio"]), Row("zzz", "BBB")
    assert [choose("vowels", dictionary, [miss] * n) for n in range(3)] == ["éio", "éio", "bcd"]
    assert choose("vowels", Dictionary.of("test", ["aaa", "abc"]), []) == "abc"


def test_entropy_plays_the_guess_that_tells_most():
    dictionary = invented("abcdefgh", 4, 40, 120, seed=5)

    def unknown(guess):
        return sum(len(g) * log2(len(g)) for g in split(guess, dictionary.answers).values())

    best = min(map(unknown, dictionary.guesses))
    assert unknown(choose("entropy", dictionary, [])) == pytest.approx(best)


def test_random_follows_its_seed():
    words = [choose("random", TRAP, [], seed=seed) for seed in range(60)]
    assert words == [choose("random", TRAP, [], seed=seed) for seed in range(60)]
    assert set(words) == set(TRAP.answers)


def test_mistakes_of_the_caller_are_named():
    with pytest.raises(ValueError, match="no bot called 'clever'"):
        choose("clever", TRAP, [])
    with pytest.raises(ValueError, match="not 'easy'"):
        choose("random", TRAP, [], difficulty="easy")
    with pytest.raises(NoWordFits):
        choose("expert", TRAP, [Row("tight", "YYYYY")])


def test_the_opener_is_saved_and_a_damaged_file_is_replaced(tmp_path):
    opener = choose("expert", TRAP, [], cache_dir=tmp_path)
    (saved,) = (tmp_path / "openers").iterdir()
    good = saved.read_text()
    assert TRAP.hash in saved.name
    saved.write_text(good.replace(opener, "tight"))
    assert choose("expert", TRAP, [], cache_dir=tmp_path, quick=True) == "tight" != opener
    for damage in ["", "\0\xff", good[:-4], "[1]", good.replace(opener, "zzzzz"), "[" * 100_000]:
        saved.write_text(damage)
        assert choose("expert", TRAP, [], cache_dir=tmp_path) == opener
        assert saved.read_text() == good


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert choose("expert", TRAP, [], cache_dir=tmp_path / "file") == choose("expert", TRAP, [])


def test_a_list_too_long_for_a_whole_table_is_played():
    text = np.random.default_rng(0).integers(97, 123, 60_000 * 7, np.uint8).tobytes().decode()
    dictionary = Dictionary.of("long", [text[n : n + 7] for n in range(0, len(text), 7)])
    answer = dictionary.answers[31_415]
    assert play("expert", dictionary, answer, "hard", quick=True)[-1] == answer


def test_the_expert_takes_over_a_game_that_somebody_else_began():
    rows = [Row(word, score(word, "watch")) for word in ("mummy", "fuzzy")]
    assert play("expert", shipped(), "watch", rows=rows, quick=True)[-1] == "watch"


@pytest.mark.parametrize(("length", "answers"), [(5, 3), (5, 12), (5, 30), (5, 200), (8, 100)])
@pytest.mark.parametrize("letters", ["abcdefghijkl", [*"abcdeö", "कि"]])
def test_entropy_finds_in_a_long_list_what_trying_every_guess_finds(letters, length, answers):
    dictionary = invented(letters, length, answers, 6000, seed=answers)
    lexicon = Lexicon(dictionary)
    pool = np.concatenate([lexicon.answers, lexicon.everything])  # Of equals, one that may win.
    bits = np.log2(np.arange(answers + 1).clip(1))
    unknown = mean_over_answers(lexicon.of(lexicon.answers), lexicon.of(pool), bits).round(9)
    assert choose("entropy", dictionary, []) == lexicon.words[pool[unknown.argmin()]]
