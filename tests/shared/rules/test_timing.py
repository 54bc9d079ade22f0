import pytest
from msgspec.structs import replace

from tests.support.games import START, AnyWord, lobby, race, solo
from wordrace import rules
from wordrace.rules import play, timing
from wordrace.rules.lobby import add_house_bot, ready
from wordrace.rules.timing import BOARD_IDLE_MS, LOBBY_IDLE_MS


def guess(game, word, row=None, player="a", now=START):
    return rules.guess(game, player, word, AnyWord(), now, row)


def test_the_clock_starts_and_ends_a_race():
    game = race(countdown=3, clock=10)
    assert rules.advance(game, START + 2999) is game
    assert timing.due_at(game) == game.starts_at == START + 3000
    playing = guess(rules.advance(game, START + 3000), "crane", now=START + 3000)
    assert timing.due_at(playing) == game.ends_at == START + 13_000
    over = rules.advance(playing, START + 13_000)
    assert [seat.status for seat in over.seats] == ["solved", "failed"]
    assert (over.status, over.ends_at, timing.due_at(over)) == ("finished", game.ends_at, None)
    assert rules.advance(game, START + 10**9).status == "finished"


def test_idleness_cancels_a_lobby_and_fails_a_board():
    assert rules.advance(lobby(), START + LOBBY_IDLE_MS).status == "cancelled"
    active = guess(solo(), "slate", now=START + 5)
    assert rules.advance(active, START + BOARD_IDLE_MS) is active
    assert rules.advance(active, START + 5 + BOARD_IDLE_MS).seats[0].status == "failed"


def test_a_house_bot_moves_at_its_pace_and_within_the_clock():
    def first_move(clock):
        game = add_house_bot(lobby("a", clock=clock), "a", "expert", 10_000, START)
        game = ready(game, "a", START)
        due = timing.due_at(game)
        assert not timing.house_bots_due(game, due - 1)
        assert [seat.house for seat in timing.house_bots_due(game, due)] == ["expert"]
        return due - START

    assert 3000 <= first_move(300) <= 7000
    assert first_move(12) <= 700


@pytest.mark.parametrize("bot", [True, False])
def test_a_house_bot_hurries_once_only_finished_bots_wait_for_it(bot):
    game = add_house_bot(lobby("a"), "a", "expert", 10_000, START)
    game = ready(game, "a", START)
    game = game.with_seats((replace(game.seats[0], bot=bot), game.seats[1]))
    assert not timing.house_bots_due(game, START)
    assert bool(timing.house_bots_due(play.resign(game, "a", START), START)) == bot


def test_only_the_salt_tells_how_long_a_house_bot_waits():
    game = ready(add_house_bot(lobby("a"), "a", "expert", 10_000, START), "a", START)
    salted = (replace(game, secret=rules.Secret("crane", str(salt))) for salt in range(200))
    waits = {timing.due_at(game) - START for game in salted}
    assert len(waits) > 180
    assert 3000 <= min(waits) < 3200 and 6800 < max(waits) <= 7000
    assert timing.due_at(replace(game, secret=rules.Secret("slate", "salt"))) == timing.due_at(game)
