import pytest

from tests.support.games import START, lobby, play, race, solo
from wordrace import refusals
from wordrace.rules import Seat, Secret, rematches
from wordrace.rules.lobby import add_house_bot, join, kick, ready, start
from wordrace.rules.play import resign

NEXT = ("NEXT", Secret("slate", "pepper"), START)


def seated(game):
    return "".join(seat.id for seat in game.seats)


def test_it_begins_when_every_seat_is_taken_and_ready():
    game = ready(lobby("a", countdown=3), "a", START)
    game = join(game, Seat("b", "B"), START)
    assert (game.status, game.seats[0].ready) == ("lobby", True)
    assert ready(game, "b", START).status == "countdown"
    roomy = ready(ready(lobby(seats=3), "a", START), "b", START)
    assert roomy.status == "lobby"


@pytest.mark.parametrize(
    "command",
    [
        lambda game: join(game, Seat("d", "D"), START),
        lambda game: ready(game, "b", START),
        lambda game: start(game, "a", START),
        lambda game: resign(game, "a", START),
        lambda game: resign(game, "b", START),
        lambda game: kick(game, "a", "b", START),
    ],
)
def test_commands_repeat_harmlessly_even_after_the_start(command):
    game = lobby("abc", seats=4)
    once = command(game)
    assert once.version == game.version + 1
    assert command(once) is once
    started = start(once, once.host, START)
    assert command(started) is started


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (lambda: join(lobby(), Seat("c", "C"), START), refusals.GameFull),
        (lambda: join(race(seats=3), Seat("c", "C"), START), refusals.AlreadyStarted),
        (lambda: join(solo(), Seat("c", "C"), START), refusals.AlreadyStarted),
        (lambda: start(lobby(), "b", START), refusals.NotHost),
        (lambda: start(lobby("a"), "a", START), refusals.NotStarted),
        (lambda: kick(lobby(), "b", "a", START), refusals.NotHost),
        (lambda: kick(race(), "a", "b", START), refusals.AlreadyStarted),
        (lambda: ready(lobby(), "c", START), refusals.NotInGame),
        (lambda: resign(lobby(), "c", START), refusals.NotInGame),
        (lambda: add_house_bot(lobby(seats=3), "b", "random", 0, START), refusals.NotHost),
        (lambda: rematches.rematch(race(), "a", *NEXT), refusals.NotFinished),
        (lambda: rematches.rematch(play(race(), "a:-", "b:-"), "c", *NEXT), refusals.NotInGame),
        (
            lambda: rematches.rematch(play(solo(mode="daily"), "a:-"), "a", *NEXT),
            refusals.BadRequest,
        ),
    ],
)
def test_commands_out_of_turn(command, refusal):
    with pytest.raises(refusal):
        command()


def test_the_next_seat_becomes_host_but_never_a_house_bot():
    game = lobby("a", seats=4)
    for _ in range(2):
        game = add_house_bot(game, "a", "random", 0, START)
    assert [seat.name for seat in game.seats] == ["A", "Random", "Random 2"]
    game = resign(join(game, Seat("b", "B"), START), "a", START)
    assert game.host == "b"
    assert resign(game, "b", START).status == "cancelled"


def test_a_host_who_does_not_play_takes_no_seat():
    game = lobby("tab", seats=2, host_plays=False)
    assert seated(join(game, Seat("t", "T"), START)) == "ab"
    over = play(start(game, "t", START), "a:crane", "b:-")
    _, following = rematches.rematch(over, "t", *NEXT)
    assert (following.host, seated(following)) == ("t", "ab")
