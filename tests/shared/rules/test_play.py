import hashlib

import pytest

from tests.support.games import START, AnyWord, lobby, play, race, solo
from wordrace import refusals, rules
from wordrace.rules.play import resign
from wordrace.rules.ranking import standings


def guess(game, word, row=None, player="a", now=START):
    return rules.guess(game, player, word, AnyWord(), now, row)


def test_a_solo_game_ends_on_the_word_or_the_limit():
    won = play(solo(), "a:slate", "a: CRANE ")
    assert (won.status, won.seats[0].status) == ("finished", "solved")
    lost = play(solo(max_guesses=2), "a:slate", "a:slate")
    assert (lost.status, lost.seats[0].status) == ("finished", "failed")
    assert play(solo(max_guesses=1), "a:crane").seats[0].status == "solved"


@pytest.mark.parametrize(
    ("game", "word", "row", "refusal"),
    [
        (lobby(), "x", 9, refusals.NotStarted),
        (race(countdown=3), "crane", 1, refusals.NotStarted),
        (play(race(), "a:crane"), "x", 9, refusals.BoardClosed),
        (play(race(), "a:-"), "crane", 1, refusals.BoardClosed),
        (play(race(), "a:slate"), "x", 1, refusals.WrongRow),
        (play(race(), "a:slate"), "slate", 3, refusals.WrongRow),
        (play(solo(difficulty="hard"), "a:trace"), "zzzz", 2, refusals.WrongLength),
        (play(solo(difficulty="hard"), "a:trace"), "zzzzz", 2, refusals.NotInWordList),
        (play(solo(difficulty="hard"), "a:trace"), "cease", 2, refusals.HardMode),
        (race("bc"), "crane", 1, refusals.NotInGame),
    ],
)
def test_the_order_of_refusals(game, word, row, refusal):
    with pytest.raises(refusal):
        guess(game, word, row)


def test_a_repeat_changes_nothing_even_after_the_end():
    game = play(solo(), "a:slate", "a:crane")
    assert guess(game, "SLATE", 1) is game
    assert guess(game, "crane", 2) is game
    assert resign(game, "a", START) is game


def test_ms_rises_in_the_order_of_play_whatever_the_clocks_say():
    game = guess(guess(race(), "crane", now=START + 500), "crane", player="b", now=START + 400)
    assert [seat.rows[0].ms for seat in game.seats] == [500, 501]
    assert standings(game).winner == "a"


def test_the_commitment():
    assert solo().commitment == hashlib.sha256(b"salt:crane").hexdigest()
