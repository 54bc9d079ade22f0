"""Points, places and the knockout's cut."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from math import ceil

from wordrace.rules.game import Game
from wordrace.rules.match.state import Entrant, Match
from wordrace.rules.ranking import standings
from wordrace.rules.timing import closed

#: After this many rounds in a row that put nobody out, a knockout's survivors share first place.
LEVEL_ROUNDS = 5


def round_points(match: Match, game: Game) -> dict[str, int]:
    """What each seat of a finished round gains. In a knockout, staying in is worth 1."""
    places, winner = standings(game)
    if match.scoring == "wins":
        return {id: int(id == winner) for id in places}
    if match.scoring == "knockout":
        out = knocked_out(game, {member.id for member in match.roster.members if member.out})
        return {id: int(id not in out) for id in places}
    order = sorted(places.values())
    below = {id: len(order) - bisect_right(order, place) for id, place in places.items()}
    return {seat.id: 1 + below[seat.id] if seat.status == "solved" else 0 for seat in game.seats}


def places_to_stay(game: Game) -> int:
    """A solver stays in a knockout with this place or a better one."""
    return len(game.seats) - ceil(len(game.seats) / 4)


def knocked_out(game: Game, already: Container[str] = ()) -> list[str]:
    """Who goes if the round ends as it stands, with those `already` out. Never all the rest."""
    if game.status == "cancelled":
        return []
    places, last = standings(closed(game, game.active_at)).places, places_to_stay(game)
    rest = [seat for seat in game.seats if seat.id not in already]
    stay = [seat for seat in rest if seat.status == "solved" and places[seat.id] <= last]
    staying = {seat.id for seat in stay or rest}
    return [seat.id for seat in game.seats if seat.id not in staying]


def ranked(match: Match) -> list[tuple[int, Entrant]]:
    """Every member with their place, best first. Equal totals share a place: 1, 2, 2, 4.

    Those who were kicked come after everybody else.
    """
    kicked = set(match.roster.barred)

    def rank(member: Entrant) -> tuple[bool, bool, int]:
        return member.id in kicked, member.out, -member.points

    members = sorted(match.roster.members, key=rank)
    order = [rank(member) for member in members]
    return [(bisect_left(order, rank(member)) + 1, member) for member in members]


def is_decided(match: Match) -> bool:
    """Whether a match that is between rounds has nothing left to play for."""
    if match.scoring == "knockout" and sum(not member.out for member in match.roster.members) <= 1:
        return True
    if match.level >= LEVEL_ROUNDS:
        return True
    if match.rounds is None:
        return False
    to_play = match.rounds - match.round
    totals = (
        member.points for member in match.roster.members if member.id not in match.roster.barred
    )
    first, second, *_ = [*sorted(totals, reverse=True), 0, 0]
    return to_play <= 0 or (match.scoring == "wins" and first - second > to_play)
