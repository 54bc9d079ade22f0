"""The tables that the server must show, worked out apart from its rules."""

import csv
import datetime
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from loadtests.users.boards import Fault
from wordrace.protocol import DailyLeaderboard, LeagueRow, LeagueView, MatchView, Standing, View

_RESULT_COLUMNS = ("round", "word", "player_id", "status", "guesses", "place", "points")
_DAILY_GUESSES = 6


class MatchTable:
    """A match for points, in which nobody resigns."""

    def __init__(self) -> None:
        self._points: Counter[str] = Counter()
        self._results: list[tuple[str, ...]] = []

    def count(self, round: int, final: View) -> None:
        """`final` is the host's view, which has every letter and time, and has been checked."""
        by_time = final.settings.win == "first"
        solved = {
            seat.id: seat.rows[-1].ms or 0 if by_time else len(seat.rows)
            for seat in final.players
            if seat.rows[-1].word == final.answer
        }
        for seat in final.players:
            if (own := solved.get(seat.id)) is None:
                status, place, points = "failed", len(solved) + 1, 0
            else:
                status, place = "solved", 1 + sum(other < own for other in solved.values())
                points = 1 + len(final.players) - sum(other <= own for other in solved.values())
            self._points[seat.id] += points
            row = (round, final.answer, seat.id, status, len(seat.rows), place, points)
            self._results.append(tuple(map(str, row)))

    def check(self, match: MatchView, members: Collection[str]) -> None:
        shown = {row.id: row.points for row in match.standings}
        if shown != {id: self._points[id] for id in members}:
            raise Fault("wrong table: a match's points do not fit its rounds")
        _check_places(match.standings)

    def check_download(self, file: bytes) -> None:
        rows = csv.DictReader(file.decode("utf-8-sig", "replace").splitlines())
        found = [tuple(row.get(column) for column in _RESULT_COLUMNS) for row in rows]
        if Counter(found) != Counter(self._results):
            raise Fault("wrong table: the downloaded results do not fit the rounds")


class Daily(NamedTuple):
    """`guesses` is None for a loss."""

    date: datetime.date
    guesses: int | None


def check_league(
    league: LeagueView, members: Collection[str], counted: Mapping[str, Daily]
) -> None:
    """`counted` has the dailies that it must show. Other members may have finished too."""
    if sorted(row.id for row in league.standings) != sorted(members):
        raise Fault("wrong table: a league lists other members than joined")
    for row in league.standings:
        daily = counted.get(row.id)
        counts = daily and league.from_ <= daily.date <= league.to
        if daily and row.days != ({daily.date: daily.guesses} if counts else {}):
            raise Fault("wrong table: a league differs from the dailies that were played")
        if row.points != sum(_DAILY_GUESSES + 1 - n for n in row.days.values() if n):
            raise Fault("wrong table: a league's points do not fit its days")
    _check_places(league.standings)


def check_leaderboard(board: DailyLeaderboard, daily: Daily) -> None:
    if board.you is None or board.you.guesses != daily.guesses:
        raise Fault("wrong table: the leaderboard differs from the daily that was played")
    order = [(row.guesses or _DAILY_GUESSES + 1, row.ms) for row in board.people]
    if order != sorted(order):
        raise Fault("wrong table: the leaderboard is out of order")


def _check_places(rows: Sequence[Standing] | Sequence[LeagueRow]) -> None:
    points = sorted((row.points for row in rows), reverse=True)
    if [(row.place, row.points) for row in rows] != [(points.index(n) + 1, n) for n in points]:
        raise Fault("wrong table: the places do not fit the points")
