from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.games import START, lobby, play, race, solo, with_roster, with_seat
from wordrace.protocol import GameMessage, Message, View, view
from wordrace.protocol.viewing import Views
from wordrace.refusals import BoardClosed
from wordrace.rules import Secret
from wordrace.rules.game import Game
from wordrace.rules.lobby import add_house_bot, start

words = st.text("abc", min_size=5, max_size=5)
MANY = "abcdefghijklmn"


@given(
    answer=words,
    other=words,
    moves=st.lists(
        st.tuples(st.sampled_from("abc"), words | st.just("-") | st.none()), max_size=12
    ),
    viewer=st.sampled_from(["a", "b", "stranger", None]),
    rivals=st.sampled_from(["marks", "count"]),
    knows_word=st.booleans(),
)
def test_a_live_view_depends_on_no_secret(answer, other, moves, viewer, rivals, knows_word):
    game = race(MANY, answer, rivals=rivals)
    for player, word in moves:
        with suppress(BoardClosed):
            game = play(game, f"{player}:{word or answer}")

    def disguised(seat):
        hidden = {"word": other} | ({"marks": "YYYBB"} if rivals == "count" else {})
        rows = tuple(replace(row, **hidden) for row in seat.rows)
        return seat if seat.id == viewer else replace(seat, rows=rows)

    twin = replace(game.with_seats(map(disguised, game.seats)), secret=Secret(other, "pepper"))
    for leaders_only in (False, True):
        seen = [
            Views(g, START, leaders_only=leaders_only).of(viewer, knows_word) for g in (game, twin)
        ]
        assert replace(seen[0], commitment="") == replace(seen[1], commitment="")


@pytest.mark.parametrize("viewer", ["a", None])
def test_a_finished_race_shows_everything(viewer):
    seen = view(play(race(rivals="count"), "a:crane", "b:slate", "b:-"), viewer, START)
    assert (seen.answer, seen.salt, seen.you) == ("crane", "salt", viewer)
    assert (seen.players[1].rows[0].word, seen.players[1].rows[0].marks) == ("slate", "BBGBG")


@pytest.mark.parametrize("game", [solo(mode="daily"), replace(solo(), challenge="C")])
def test_a_word_that_others_may_play_stays_hidden(game):
    game = play(game, "a:crane")
    assert b"crane" not in msgspec.json.encode(view(game, "b", START))
    assert view(game, "b", START).salt is None
    assert (
        view(game, "a", START).answer == view(game, "b", START, knows_word=True).answer == "crane"
    )


def test_a_big_race_lists_the_viewer_and_ten_leaders_while_it_is_played():
    game = play(race(MANY), "n:crane", "m:crank", "a:-")
    views = Views(game, START, leaders_only=True)
    assert "".join(player.id for player in views.of("a").players) == "abcdefghimn"
    assert (len(views.of(None).players), views.of(None).player_count) == (10, 14)
    assert msgspec.json.decode(views.encoded("a"), type=View) == views.of("a")
    over = play(game, *(f"{id}:-" for id in MANY))
    assert len(Views(over, START, leaders_only=True).of(None).players) == 14


@given(
    moves=st.lists(
        st.tuples(st.sampled_from(MANY), st.sampled_from(["crane", "crank", "-", "online"])),
        min_size=10,
    ),
    viewer=st.sampled_from(["a", "m", "n", "stranger", None]),
    win=st.sampled_from(["first", "fewest", "fewest_tied"]),
    in_match=st.sampled_from([{}, {"match": "M"}, {"match": "M", "knockout": True}]),
)
def test_the_gist_changes_whenever_the_view_does(moves, viewer, win, in_match):
    game, online, last = replace(race(MANY, win=win), **in_match), set(), (None, None)
    for player, word in moves:
        if word == "online":
            online = online ^ {player}
        else:
            with suppress(BoardClosed):
                game = play(game, f"{player}:{word}")
        if game.over:
            break
        views = Views(game, START, online, leaders_only=True)
        gist, shown = views.gist(viewer), replace(views.of(viewer), version=0)
        assert (gist == last[0]) == (shown == last[1])
        last = gist, shown


def test_a_push_offers_those_kicked_or_gone_their_own_actions():
    over = with_roster(play(race("ab"), "a:-", "b:-"), away=("gone",))
    lobby = with_roster(replace(race("ab"), status="lobby"), members=(), barred=("kicked",))
    for game, viewer in [(over, "gone"), (lobby, "kicked")]:
        views = Views(game, START)
        pushed = msgspec.json.decode(views.encoded(viewer), type=View)
        assert pushed == views.of(viewer) != views.of(None)


def test_a_client_reads_what_a_newer_server_adds():
    data = msgspec.to_builtins(GameMessage(view(solo(), "a", START)))
    data["game"] |= {"status": "paused", "weather": "fine"}
    data["game"]["settings"]["mode"] = "relay"
    assert msgspec.convert(data, Message).game.settings.mode == "relay"


@given(marks=st.text("GYB", min_size=5, max_size=5), viewer=st.sampled_from(["a", "b", None]))
def test_nothing_in_a_live_round_depends_on_a_house_bots_marks(marks, viewer):
    game = add_house_bot(lobby(MANY, seats=15), "a", "expert", 0, START)
    game = play(start(game, "a", START), "house-expert:trace", *(f"{id}:slate" for id in MANY))
    game = replace(game, match="MATCH")
    bot = game.seat("house-expert")
    other = replace(bot, rows=(replace(bot.rows[0], marks=marks),))
    twin = with_seat(game, other)
    for leaders_only in (False, True):
        seen = [Views(g, START, leaders_only=leaders_only).encoded(viewer) for g in (game, twin)]
        assert seen[0] == seen[1]
    assert view(game, viewer, START).players[2].rows[0].marks == "BBGBG"


@pytest.mark.parametrize("name", sorted({*View.__struct_fields__} & {*Game.__struct_fields__}))
def test_what_a_view_copies_from_its_game_lands_in_the_field_of_that_name(name):
    game = race()
    marked = replace(game.settings, clock=77) if name == "settings" else "marked"
    assert getattr(view(replace(game, **{name: marked}), "a", START), name) == marked


@pytest.mark.parametrize(
    ("bots", "marked"), [("", "abc"), ("b", "ac"), ("bc", "a"), ("abc", "abc")]
)
def test_a_bots_marks_are_hidden_until_the_end_of_a_race_that_seats_a_person(bots, marked):
    game = play(race("abc"), "a:slate", "b:slate", "c:slate")
    game = game.with_seats(replace(seat, bot=seat.id in bots) for seat in game.seats)
    assert "".join(p.id for p in view(game, None, START).players if p.rows[0].marks) == marked
    over = play(game, "a:-", "b:-", "c:-")
    assert all(player.rows[0].marks for player in view(over, None, START).players)
