"""The outcome and the actions that a view shows are exactly those that the rules decide."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.json import encode
from msgspec.structs import replace

from tests.support.long_run import examples
from wordrace import rules
from wordrace.protocol import Outcome, Replay, view
from wordrace.protocol.replay import REPLAY_FORMAT, read_replay
from wordrace.protocol.viewing import Views
from wordrace.refusals import Refusal
from wordrace.rules import Options, Seat, Secret, lobby, play, rematches, timing

PEOPLE = ["ada", "bob", "cy", "dee"]
WORDS = {"crane", "slate"}


def new(**options):
    settings = rules.resolve(Options(max_guesses=2, **options))
    return rules.new_game("G", settings, Secret("crane", "salt"), Seat("ada", "ada"), 0)


def rematch(game, player, now):
    return rematches.rematch(replace(game, rematch=None), player, "H", game.secret, now)[1]


def kick(game, player, now):
    others = [seat.id for seat in game.seats if seat.id != player]
    return lobby.kick(game, player, (*others, "nobody")[0], now)


COMMANDS = {
    "join": lambda game, player, now: lobby.join(game, Seat(player, player), now),
    "ready": lobby.ready,
    "start": lobby.start,
    "add_bot": lambda game, player, now: lobby.add_house_bot(game, player, "random", 1, now),
    "kick": kick,
    "guess": lambda game, player, now: rules.guess(game, player, "slate", WORDS, now),
    "resign": play.resign,
    "rematch": rematch,
}
STEPS = {name: command for name, command in COMMANDS.items() if name != "rematch"} | {
    "solve": lambda game, player, now: rules.guess(game, player, "crane", WORDS, now),
    "wait": lambda game, player, now: rules.advance(game, timing.due_at(game) or now),
}
games = st.sampled_from(
    [
        new(),
        new(mode="race", countdown=0),
        new(mode="race", seats=3, win="fewest_tied"),
        new(mode="race", seats=3, countdown=0, host_plays=False),
    ]
)


def attempt(command, game, player):
    try:
        return command(game, player, game.active_at)
    except Refusal:
        return game


@settings(derandomize=True, max_examples=examples(75, long=300), deadline=None)
@given(games, st.lists(st.tuples(st.sampled_from(PEOPLE), st.integers(0, 9)), min_size=15))
def test_offers_match_the_rules_and_an_outcome_never_changes(game, steps):
    settled = {}
    for actor, choice in steps:
        possible = [after for s in STEPS.values() if (after := attempt(s, game, actor)) is not game]
        game = possible[choice % len(possible)] if possible else game
        for player in PEOPLE:
            seen = view(game, player, 0)
            accepted = {n for n, c in COMMANDS.items() if attempt(c, game, player) is not game}
            assert set(seen.actions) & set(COMMANDS) == accepted
            assert seen.outcome == settled.get(player, seen.outcome)
            if seen.outcome:
                settled[player] = seen.outcome
            if game.status == "finished":
                players = [replace(one, out_of=None) for one in seen.players]
                old = replace(seen, actions=(), outcome=None, players=players)
                read = read_replay(encode(Replay(REPLAY_FORMAT, old))).game
                assert (read.outcome, read.players) == (seen.outcome, seen.players)
        assert not game.over or len(settled) == len(PEOPLE)


def duel(win, *moves):
    game = lobby.join(new(mode="race", countdown=0, win=win), Seat("bob", "Bob"), 0)
    game = lobby.start(game, "ada", 0)
    for move in moves:
        player, step = move.split()
        game = STEPS[step](game, player, 1)
    return game


@pytest.mark.parametrize(
    ("game", "ada", "out_of"),
    [
        (duel("first"), None, None),
        (duel("first", "ada solve"), Outcome("won", "won", ("ada",)), None),
        (duel("first", "bob solve"), Outcome("won", "lost", ("bob",)), None),
        (duel("fewest_tied", "ada solve"), None, None),
        (
            duel("fewest_tied", "ada solve", "bob solve"),
            Outcome("drawn", "drawn", ("ada", "bob")),
            None,
        ),
        (duel("first", "ada wait"), Outcome("unsolved", "drawn", ("ada", "bob")), "time"),
        (duel("first", "ada guess", "ada guess"), None, "guesses"),
        (play.resign(new(), "ada", 1), Outcome("unsolved", "lost", ("ada",)), None),
    ],
)
def test_outcomes(game, ada, out_of):
    seen = view(game, "ada", 0)
    assert (seen.outcome, seen.me.out_of) == (ada, out_of)
    assert view(game, None, 0).outcome == (ada and replace(ada, you=None))


def test_a_host_without_a_seat_does_not_share_the_spectators_view():
    views = Views(new(mode="race", host_plays=False), 0)
    assert b'"actions":["join"]' in views.encoded("bob")
    assert b'"actions":["add_bot","resign"]' in views.encoded("ada")
