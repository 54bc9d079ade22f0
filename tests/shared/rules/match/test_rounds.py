from itertools import pairwise
from operator import itemgetter
from random import Random

from tests.support.matches import Evening
from wordrace.rules.match import rounds


def drawn(words, count, choose, used=()):
    used, order = dict(used), []
    for _ in range(count):
        word, used = rounds.next_word(words, used, choose)
        order.append(word)
    return order


def test_a_hosts_words_come_in_order_and_then_again():
    assert "".join(drawn("abc", 7, itemgetter(0))) == "abcabca"
    assert drawn("a", 2, itemgetter(0)) == ["a", "a"]


def test_a_new_list_begins_with_what_has_not_come():
    assert "".join(drawn("abc", 3, itemgetter(0), {"a": 1})) == "bca"


def test_no_word_comes_twice_while_an_unused_one_remains_nor_twice_running():
    order = drawn("abcde", 200, Random(1).choice)
    assert all(sorted(order[at : at + 5]) == list("abcde") for at in range(0, 200, 5))
    assert all(first != second for first, second in pairwise(order))


def test_a_round_is_counted_once():
    evening = Evening()
    match, first = evening.round("a1 b1"), evening.game
    assert rounds.count(match, first, 0) == (match, None)
    match = evening.next()
    assert rounds.count(match, first, 0) == (match, None)
    assert (evening.game.round, evening.game.score, evening.game.match) == (2, {"a": 1}, "M")
