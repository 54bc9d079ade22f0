"""Games built straight from the rules."""

from msgspec.structs import replace

from wordrace import rules
from wordrace.rules import Options, Seat, Secret
from wordrace.rules.lobby import join, start
from wordrace.rules.play import resign

START = 1_000_000


class AnyWord:
    def __contains__(self, word):
        return word != "zzzzz"


def lobby(players="ab", answer="crane", **options):
    options = {"mode": "race", "seats": max(2, len(players)), "countdown": 0} | options
    settings = rules.resolve(Options(**options))
    host, *guests = (Seat(id, id.upper()) for id in players)
    game = rules.new_game("GAME", settings, Secret(answer, "salt"), host, START)
    for guest in guests:
        game = join(game, guest, START)
    return game


def race(players="ab", answer="crane", **options):
    return start(lobby(players, answer, **options), players[0], START)


def solo(answer="crane", **options):
    settings = rules.resolve(Options(**options))
    return rules.new_game("GAME", settings, Secret(answer, "salt"), Seat("a", "A"), START)


def play(game, *moves):
    """Each move is `PLAYER:WORD`, or `PLAYER:-` to resign. They all happen in one millisecond."""
    for move in moves:
        player, word = move.split(":")
        if word == "-":
            game = resign(game, player, START)
        else:
            game = rules.guess(game, player, word, AnyWord(), START)
    return game


def with_roster(game, **fields):
    return replace(game, roster=replace(game.roster, **fields))


def with_seat(game, seat):
    return replace(game, roster=game.roster.with_member(seat))
