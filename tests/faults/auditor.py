"""Compares what clients were told with what is stored.

It works out winners, points and statistics for itself, from the boards, not by the server's rules.
"""

import asyncio
import time
from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from tests.faults.snapshot import take_snapshot
from wordrace_server.settings import ServerSettings
from wordrace_server.store.records import Career, Tally

#: How long after its clock a game may end, not counting the time that Redis was out.
LATE_MS = 8000
#: How many of its games on the ladder a bot keeps.
KEPT = 100


class Finding(NamedTuple):
    kind: str
    detail: str


def audit(journal, snapshot):
    checks = _guesses, _winners, _clocks, _views, _matches, _statistics, _ratings, _rounds
    checks += _careers, _teams, _sequels
    findings = [finding for check in checks for finding in check(journal, snapshot)]
    return findings + [Finding("surprise", surprise) for surprise in journal.surprises]


async def audit_at_rest(deployment, journal, patience=20):
    """The findings that are left once the last clocks, pushes and results have had their time."""
    deadline = time.monotonic() + patience
    while True:
        snapshot = await take_snapshot(deployment)
        findings = audit(journal, snapshot)
        if not findings or time.monotonic() > deadline:
            return findings, snapshot
        await asyncio.sleep(1)


def lateness(stored, outages):
    """The milliseconds from a race's deadline to the commit that ended it, less any outage."""
    due, ended = stored.game.ends_at, stored.expires_at - ServerSettings().game_ms
    return ended - due - sum(max(0, min(ended, to) - max(due, since)) for since, to in outages)


def _guesses(journal, snapshot):
    """The SDK repeats a guess until it has an answer, so every stored row was acknowledged."""
    boards = {
        (id, seat.id): seat.rows
        for id, stored in snapshot.games.items()
        for seat in stored.game.seats
        if not seat.house
    }
    for board in boards.keys() | journal.guesses.keys():
        told, kept = _rows(journal.guesses.get(board, ())), _rows(boards.get(board, ()))
        if told != kept:
            kind = "doubled guess" if kept[: len(told)] == told else "lost guess"
            yield Finding(kind, f"{board}: acknowledged {told}, stored {kept}")


def _winners(journal, snapshot):
    named = defaultdict(set, {id: set(winners) for id, winners in journal.winners.items()})
    for player, history in snapshot.histories.items():
        for past in history:
            if past.won:
                named[past.id].add(player)
    for id, winners in named.items():
        game = snapshot.games[id].game if id in snapshot.games else None
        if game and game.status == "finished":
            winners.add(_winner(game))
        if len(winners) > 1:
            yield Finding("two winners", f"{id}: views, history and boards name {winners}")


def _clocks(journal, snapshot):
    for id, stored in snapshot.games.items():
        game, due = stored.game, snapshot.due.get(f"game:{id}")
        if game.over and due is not None:
            yield Finding("stuck", f"{id} is over and still has a due time")
        elif game.over and game.ends_at and (late := lateness(stored, snapshot.outages)) > LATE_MS:
            yield Finding("stuck", f"{id} ended {late} ms after its clock")
        elif not game.over and (game.ends_at or due is None):
            yield Finding("stuck", f"{id} is {game.status}, ends at {game.ends_at}, due at {due}")
    for id in snapshot.jobs:
        yield Finding("stuck", f"job {id} has not been done")


def _views(journal, snapshot):
    for (id, player), view in journal.last_views.items():
        if (stored := snapshot.games.get(id)) is None:
            yield Finding("stale view", f"{player} saw {id}, which is not stored")
            continue
        game = stored.game
        seen = view.status, view.answer, view.winner, _boards(view.players)
        final = "finished", game.secret.answer, _winner(game), _boards(game.seats)
        if game.status == "cancelled" and game.unseen:
            seen, final = seen[:3], ("cancelled", None, None)
        if (id, player) in journal.following:  # a rematch and presence change after the end
            seen += view.version, [p.online for p in view.players]
            here = [bool(s.house) or (id, s.id) in journal.following for s in game.seats]
            final += 0 if player in game.unseen else game.version, here
        if seen != final:
            yield Finding("stale view", f"{player} ended {id} on {seen}, not {final}")


def _matches(journal, snapshot):
    """A client that hears of a void match only after its end queues on, and reports none."""
    made = defaultdict(list)
    void = {id for id, stored in snapshot.games.items() if stored.game.status == "cancelled"}
    for id, stored in snapshot.games.items():
        if stored.game.quick:
            for seat in stored.game.seats:
                if not seat.house:
                    made[seat.id].append(id)
    for player in made.keys() | journal.matches.keys():
        told, stored = Counter(journal.matches.get(player, ())), Counter(made[player])
        if odd := [id for id in (*(stored - told), *(told - stored)) if id not in void]:
            yield Finding("matched twice", f"{player}: no queueing of its own for {odd}")


def _statistics(journal, snapshot):
    played = defaultdict(list)
    kept = {game.id for games in _ladder(snapshot).values() for game in games[:KEPT]}
    dropped = {id for id, stored in snapshot.games.items() if stored.game.is_on_ladder} - kept
    for game, seat in _finished_boards(snapshot):
        forgotten = game.settings.mode != "race" and seat.status == "failed" and not seat.rows
        if not (seat.house or forgotten):
            played[seat.id].append((game, seat))
    for player in played.keys() | snapshot.tallies.keys() | snapshot.histories.keys():
        # A crash may leave a dropped game in a history, until it expires as any other does.
        history = [past for past in snapshot.histories.get(player, ()) if past.id not in dropped]
        listed = Counter((past.id, past.status, past.guesses) for past in history)
        boards = Counter(
            (game.id, seat.status, len(seat.rows))
            for game, seat in played[player]
            if game.id not in dropped
        )
        if listed != boards:
            odd = f"lacks {[*(boards - listed)]}, has too many of {[*(listed - boards)]}"
            yield Finding("history", f"{player} {odd}")

        counted = [(game, seat) for game, seat in played[player] if not game.secret.chosen]
        counted = [(g, seat) for g, seat in counted if seat.rows or g.settings.mode == "race"]
        races = [game for game, _ in counted if game.settings.mode == "race"]
        solved = Counter(len(seat.rows) for _, seat in counted if seat.status == "solved")
        won = sum(_winner(game) == player for game in races)
        right = len(counted), dict(solved), len(races), won
        tally = snapshot.tallies.get(player, Tally())
        stored = tally.played, tally.distribution, tally.races.played, tally.races.won
        if stored != right:
            yield Finding("statistics", f"{player} has {stored}, and played {right}")


def _ratings(journal, snapshot):
    rated = Counter(seat.id for game, seat in _finished_boards(snapshot) if game.rated)
    for player in rated.keys() | snapshot.ratings.keys():
        counted = snapshot.ratings[player].games if player in snapshot.ratings else 0
        if counted != rated[player]:
            yield Finding("rating", f"{player} is rated on {counted} of {rated[player]} games")


def _careers(journal, snapshot):
    ladder = _ladder(snapshot)
    for bot in ladder.keys() | snapshot.careers.keys():
        career, against = snapshot.careers.get(bot, Career()), defaultdict(lambda: [0, 0, 0])
        for game in ladder[bot]:
            (rival,) = {seat.id for seat in game.seats} - {bot}
            if game.rated:
                against[rival][(bot, None, rival).index(_winner(game))] += 1
        stored = {rival: [s.won, s.drawn, s.lost] for rival, s in career.against.items()}
        if stored != against:
            yield Finding("career", f"{bot} has {stored}, and played {dict(against)}")
        recent, right = [m.game for m in career.recent], [g.id for g in ladder[bot][:KEPT]]
        if recent != right:
            yield Finding("career", f"{bot} lists {recent}, and played {right}")


def _ladder(snapshot):
    """Each bot's games on the ladder, the latest first."""
    games = defaultdict(list)
    for game, seat in _finished_boards(snapshot):
        if game.is_on_ladder:
            games[seat.id].append(game)
    for each in games.values():
        each.sort(key=lambda game: (game.active_at, game.id), reverse=True)
    return games


def _rounds(journal, snapshot):
    """Each round of a match was played once and counted once, and every table is their sum."""
    games = defaultdict(list)
    for stored in snapshot.games.values():
        games[stored.game.match].append(stored.game)
    for id, stored in snapshot.matches.items():
        match, played = stored.match, sorted(games[id], key=lambda game: game.round)
        if match.round and match.status != "finished":
            yield Finding("stuck", f"the match {id} is {match.status} at round {match.round}")
            continue
        if (numbers := [game.round for game in played]) != list(range(1, match.round + 1)):
            yield Finding("round", f"{id} is at round {match.round}, with games for {numbers}")
        gains = [_points(game, match.scoring) for game in played]
        right = {
            g.round: (g.id, g.secret.answer, gain) for g, gain in zip(played, gains, strict=True)
        }
        counted = {
            number: (result.game, result.word.tiles, {p.id: p.points for p in result.placings})
            for number, result in snapshot.rounds.get(id, {}).items()
        }
        if counted != right:
            yield Finding("round", f"{id} has the results {counted}, and played {right}")
        tables = [(rounds, dict(points)) for shown, rounds, points in journal.tables if shown == id]
        tables.append((match.round, {m.id: m.points for m in match.roster.members if m.points}))
        for rounds, points in tables:
            if points != (total := dict(sum(map(Counter, gains[:rounds]), Counter()))):
                yield Finding("total", f"{id} showed {points} after round {rounds}, not {total}")


def _teams(journal, snapshot):
    """Nobody's team changed, since no bot asks for that, and each team gained its members' mean."""
    for (id, player), teams in journal.teams.items():
        match = snapshot.matches[id].match
        before = journal.teams.get((match.previous, player), teams)
        if len(teams | before) > 1:
            yield Finding("team", f"{player} was in {before}, and in {teams} in {id}")
    games = {(s.game.match, s.game.round): s.game for s in snapshot.games.values()}
    for id, rounds, shown in journal.team_tables:
        match = snapshot.matches[id].match
        right = dict.fromkeys(range(1, (match.teams or 0) + 1), Fraction(0))
        for number in range(1, rounds + 1) if right else ():
            points = _points(games[id, number], "points")
            for team in right:
                gains = [n for player, n in points.items() if team in journal.teams[id, player]]
                right[team] += Fraction(sum(gains), len(gains) or 1)
        if dict(shown) != {team: int(20 * total + 1) // 2 / 10 for team, total in right.items()}:
            yield Finding("team", f"{id} showed {dict(shown)} after round {rounds}, not {right}")


def _sequels(journal, snapshot):
    """A match has one next match, with its rules, and the first link leads to the last."""
    matches = {id: stored.match for id, stored in snapshot.matches.items()}
    for id, match in matches.items():
        made = {other.id for other in matches.values() if other.previous == id}
        if len(named := made | journal.sequels.get(id, set()) | {match.again} - {None}) != len(
            made
        ):
            yield Finding("again", f"{id} names {named} as its next match, and has {made}")
        if len(made) > 1:
            yield Finding("again", f"{id} has the next matches {made}")
        if (before := matches.get(match.previous)) and _rules(before) != _rules(match):
            yield Finding("again", f"{id} has {_rules(match)} after {_rules(before)}")
        if match.first and not match.again and snapshot.latest.get(match.first) != id:
            yield Finding("again", f"the link {match.first} does not lead to {id}")


def _rules(match):
    return match.settings, match.scoring, match.rounds, match.teams


def _points(game, scoring):
    ranks = {seat.id: _rank(game, seat) for seat in game.seats}
    solvers = [seat.id for seat in game.seats if seat.status == "solved"]
    if scoring == "wins":
        gains = {_winner(game): 1}
    elif scoring == "points":
        gains = {id: 1 + sum(rank > ranks[id] for rank in ranks.values()) for id in solvers}
    else:
        worst_to_stay = sorted(ranks.values())[3 * len(ranks) // 4 - 1]
        gains = dict.fromkeys([id for id in solvers if ranks[id] <= worst_to_stay] or ranks, 1)
    return {id: gains.get(id, 0) for id in ranks}


def _finished_boards(snapshot):
    games = (stored.game for stored in snapshot.games.values())
    return [(game, seat) for game in games if game.status == "finished" for seat in game.seats]


def _rank(game, seat):
    if seat.status != "solved":
        idle_is_last = game.rated or any(other.status == "resigned" for other in game.seats)
        return (1 if seat.status == "failed" and (seat.rows or not idle_is_last) else 2,)
    guesses, ms = len(seat.rows), seat.rows[-1].ms
    return {"first": (0, ms), "fewest": (0, guesses, ms)}.get(game.settings.win, (0, guesses))


def _winner(game):
    best = min(_rank(game, seat) for seat in game.seats)
    first = [seat for seat in game.seats if _rank(game, seat) == best]
    outlasting_wins = game.settings.mode == "race" and not game.for_points
    wins = len(first) == 1 and (first[0].status == "solved" or outlasting_wins)
    return first[0].id if wins else None


def _rows(rows):
    return [(row.word, row.marks, row.ms) for row in rows]


def _boards(seats):
    return [(seat.id, seat.status, _rows(seat.rows)) for seat in seats]
