from contextlib import suppress

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.games import START, lobby, play, race, with_seat
from wordrace import rules
from wordrace.protocol import Replay, view
from wordrace.protocol.replay import read_replay, verify
from wordrace.refusals import BoardClosed, NotFinished
from wordrace.rules import Seat, Secret, rematches, timing
from wordrace.rules.lobby import add_house_bot, attend, kick, ready, start
from wordrace.rules.outcome import out_of
from wordrace.rules.play import actions, resign
from wordrace.rules.ranking import running_score, standings

WAIT = 120_000
NEXT = ("NEXT", Secret("slate", "pepper"), START)


def test_there_is_one_rematch_with_a_running_score():
    game, following = rematches.rematch(play(race(), "b:slate", "b:crane"), "b", *NEXT)
    assert rematches.rematch(game, "b", "OTHER", *NEXT[1:]) == (game, None)
    assert (following.status, following.round, following.settings) == ("lobby", 2, game.settings)
    assert following.seats == (Seat("a", "A"), Seat("b", "B"))
    second = play(start(following, "a", START), "b:slate")
    assert running_score(second) == {"b": 2}


def test_a_rematch_made_before_the_winner_is_known_gets_the_score_later():
    game, following = rematches.rematch(play(race(win="fewest"), "b:slate", "b:crane"), "b", *NEXT)
    assert following.score == {}
    corrected = rematches.carry_score(following, over := play(game, "a:crane"))
    assert corrected.score == {"a": 1}
    assert rematches.carry_score(corrected, over) is corrected


MOVES = [f"{player}:{word}" for player in "abc" for word in ("crane", "slate", "house", "-")]


@given(st.sampled_from(["ab", "abc"]), st.lists(st.lists(st.sampled_from(MOVES)), min_size=2))
@example("ab", [["a:-"], ["a:house", "a:house", "b:house", "b:house"]])
def test_every_game_of_a_chain_verifies_and_owes_nothing_to_the_one_before(players, chain):
    def played(game, moves):
        for move in (move for move in moves if move[0] in players):
            with suppress(BoardClosed):
                game = play(game, move)
        return rules.advance(game, game.ends_at)

    game = race(players, max_guesses=2)
    for moves in chain:
        game, alone = played(game, moves), played(race(players, max_guesses=2), moves)
        assert standings(game) == standings(alone)
        verify(read_replay(msgspec.json.encode(Replay(1, view(game, None, START)))))
        _, following = rematches.rematch(game, "a", "NEXT", game.secret, START)
        game = start(following, "a", START)


def test_a_stored_rematch_with_a_forfeit_from_before_is_a_draw():
    game = race(max_guesses=1)
    game = with_seat(game, replace(game.seat("b"), forfeit=True))
    assert standings(play(game, "a:house", "b:house")).winner is None
    assert standings(timing.closed(play(game, "a:house"), START)).winner is None


def test_a_rematch_cannot_start_while_a_rival_is_at_their_board():
    game, following = rematches.rematch(play(race(), "a:-", "b:slate"), "a", *NEXT)
    assert "start" not in actions(following, "a")
    with pytest.raises(NotFinished, match="still playing the last round"):
        start(following, "a", START)
    assert start(ready(following, "b", START), "a", START).status == "playing"
    free = rematches.wait_for(following, play(game, "b:crane"), START)
    assert start(free, "a", START).status == "playing"


def test_nobody_is_late_for_a_rematch_while_they_play_the_round_before():
    game, following = rematches.rematch(play(race("abc"), "a:-", "b:-"), "a", *NEXT)
    following = rematches.wait_for(attend(following, "c", "", START), game, START)
    following = ready(ready(following, "a", START), "b", START)
    assert rules.advance(following, game.ends_at - 1).status == "lobby"
    for news in play(game, "c:crane"), attend(game, "c", "", START):
        told = rematches.wait_for(following, news, START)
        assert [seat.id for seat in rules.advance(told, START + WAIT).seats] == ["a", "b"]


def test_a_rematch_closes_only_the_boards_of_those_who_have_moved_on_or_gone():
    game, following = rematches.rematch(play(race("abc"), "a:-", "b:-"), "a", *NEXT)
    without_c = start(kick(following, "a", "c", START), "a", START)
    assert not rematches.follow(game, without_c, START).over
    dropped = attend(game, "c", "", START)
    assert not rematches.follow(dropped, without_c, START + WAIT - 1).over
    assert rematches.follow(dropped, without_c, START + WAIT).over
    with_c = start(ready(following, "c", START), "a", START)
    left = rematches.follow(game, with_c, START)
    assert (left.status, out_of(left, left.seat("c"))) == ("finished", None)


def test_a_house_bot_plays_on_after_a_rematch_begins():
    game = add_house_bot(lobby("a"), "a", "random", 1000, START)
    game, following = rematches.rematch(play(ready(game, "a", START), "a:-"), "a", *NEXT)
    assert not rematches.follow(game, ready(following, "a", START), START).over


def test_a_game_says_how_its_rematch_stands():
    def told(following):
        seen = [view(rematches.follow(game, following, START), player, START) for player in "ab"]
        return {each.rematch_status for each in seen}, [each.in_rematch for each in seen]

    game, following = rematches.rematch(play(race(), "a:-", "b:-"), "a", *NEXT)
    assert told(following) == ({"lobby"}, [True, True])
    assert told(start(following, "a", START)) == ({"begun"}, [True, True])
    alone = kick(following, "a", "b", START)
    assert (told(alone), view(alone, "b", START).kicked) == (({"lobby"}, [True, False]), True)
    assert view(rematches.follow(game, alone, START), "b", START).rematch_players == 1
    assert told(resign(alone, "a", START)) == ({"cancelled"}, [False, False])
