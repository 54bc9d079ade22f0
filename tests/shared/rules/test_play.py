import hashlib

import pytest

from tests.support.games import START, AnyWord, lobby, play, race, solo
from wordrace import refusals, rules
from wordrace.rules import Options, Settings
from wordrace.rules.timing import BOARD_IDLE_MS, LOBBY_IDLE_MS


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
    assert rules.resign(game, "a", START) is game


def test_ms_rises_in_the_order_of_play_whatever_the_clocks_say():
    game = guess(guess(race(), "crane", now=START + 500), "crane", player="b", now=START + 400)
    assert [seat.rows[0].ms for seat in game.seats] == [500, 501]
    assert rules.standings(game).winner == "a"


def test_the_clock_starts_and_ends_a_race():
    game = race(countdown=3, clock=10)
    assert rules.advance(game, START + 2999) is game
    assert rules.due_at(game) == game.starts_at == START + 3000
    playing = guess(rules.advance(game, START + 3000), "crane", now=START + 3000)
    assert rules.due_at(playing) == game.ends_at == START + 13_000
    over = rules.advance(playing, START + 13_000)
    assert [seat.status for seat in over.seats] == ["solved", "failed"]
    assert (over.status, over.ends_at, rules.due_at(over)) == ("finished", game.ends_at, None)
    assert rules.advance(game, START + 10**9).status == "finished"


def test_idleness_cancels_a_lobby_and_fails_a_board():
    assert rules.advance(lobby(), START + LOBBY_IDLE_MS).status == "cancelled"
    active = guess(solo(), "slate", now=START + 5)
    assert rules.advance(active, START + BOARD_IDLE_MS) is active
    assert rules.advance(active, START + 5 + BOARD_IDLE_MS).seats[0].status == "failed"


def test_a_house_bot_moves_at_its_pace_and_within_the_clock():
    def first_move(clock):
        game = rules.add_house_bot(lobby("a", clock=clock), "a", "expert", 10_000, START)
        game = rules.ready(game, "a", START)
        due = rules.due_at(game)
        assert not rules.house_bots_due(game, due - 1)
        assert [seat.house for seat in rules.house_bots_due(game, due)] == ["expert"]
        return due - START

    assert 3000 <= first_move(300) <= 7000
    assert first_move(12) <= 700


def test_the_commitment():
    assert solo().commitment == hashlib.sha256(b"salt:crane").hexdigest()


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"seats": 3}, "seats"),
        ({"mode": "race", "number": 1}, "number"),
        ({"mode": "daily", "length": 5}, "length"),
        ({"mode": "daily", "word": "crane"}, "word"),
        ({"mode": "race", "seats": 101}, "seats"),
        ({"max_guesses": 0}, "max_guesses"),
        ({"difficulty": "easy"}, "difficulty"),
    ],
)
def test_a_bad_setting_is_refused_by_name(options, named):
    with pytest.raises(refusals.BadRequest, match=named):
        rules.resolve(Options(**options))


@pytest.mark.parametrize(
    ("limit", "messages"),
    [
        (6, "Genius Magnificent Impressive Splendid Great Phew"),
        (3, "Genius Magnificent Phew"),
        (8, "Genius Magnificent Impressive Splendid Great Great Great Phew"),
    ],
)
def test_win_messages(limit, messages):
    assert [rules.win_message(n, limit) for n in range(1, limit + 1)] == messages.split()


def test_share_text():
    rows = play(solo("qualm"), "a:adieu", "a:fraud", "a:quart", "a:qualm").seats[0].rows
    daily = Settings(mode="daily", number=1000, difficulty="hard")
    squares = "🟨⬛⬛⬛🟨\n⬛⬛🟩🟨⬛\n🟩🟩🟩⬛⬛\n🟩🟩🟩🟩🟩"
    assert rules.share_text(daily, rows) == f"Wordrace 1000 4/6*\n\n{squares}"
    assert rules.share_text(Settings(), rows[:1], True) == "Wordrace X/6\n\n🟦⬛⬛⬛🟦"
    assert rules.share_text(Settings(number=0), ()) == "Wordrace 0 X/6"
