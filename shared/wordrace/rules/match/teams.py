"""Teams. A team is a number on a member, and gains the mean of its seated members' points."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest
from wordrace.rules.match.state import Match, Placing, TeamScore

NAMES = "Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Pink", "Grey"


def dealt(match: Match) -> Match:
    """Put whoever has no team into the one that they had before, or else into the smallest."""
    numbers = range(1, (match.teams or 0) + 1)
    if all(member.team in (numbers or [None]) for member in match.roster.members):
        return match
    sizes = Counter(member.team for member in match.roster.staying)
    sizes.update(match.regulars.get(id) for id in match.expected)
    members = []
    for member in match.roster.members:
        if member.team not in numbers:
            team = match.regulars.get(member.id)
            team = team if team in numbers else min(numbers, key=sizes.__getitem__, default=None)
            sizes[team] += 1
            member = replace(member, team=team)
        members.append(member)
    return match.with_members(members)


def redealt(match: Match) -> Match:
    """Even teams, after their number has changed."""
    members = (replace(member, team=None) for member in match.roster.members)
    return dealt(replace(match.with_members(members), regulars=dict.fromkeys(match.regulars)))


def pick(match: Match, player: str, team: int, target: str | None = None) -> Match:
    """Before the first round a member picks a team. The host moves anybody between rounds."""
    if target not in (None, player):
        match.require_host(player)
    member = match.member(target or player, asking=player)
    if match.teams is None:
        raise BadRequest("This match has no teams", reason="no_teams")
    if team > match.teams:
        raise BadRequest("This match has {teams} teams", reason="no_such_team", teams=match.teams)
    if member.team == team:
        return match
    match.require_open()
    if match.round and not match.roster.is_host(player):
        raise AlreadyStarted(
            "Once the match has begun, only the host can change the teams", reason="teams_picked"
        )
    match.require_pause()
    return match.with_roster(match.roster.with_member(replace(member, team=team)))


def counted(match: Match, placings: Collection[Placing]) -> tuple[TeamScore, ...]:
    """The teams' scores after one more round."""
    scores = []
    for team, before in enumerate(_scores(match), 1):
        points = [placing.points for placing in placings if placing.team == team]
        gained = Fraction(sum(points), len(points) or 1)
        scores.append(TeamScore(str(Fraction(before.points) + gained), str(gained)))
    return (*scores,)


def ranked(match: Match) -> list[tuple[int, int, float, float]]:
    """Each team's place, number, total and last gain, best first. Places go by exact totals."""
    totals = [Fraction(score.points) for score in _scores(match)]
    return sorted(
        (1 + sum(other > total for other in totals), team, _shown(total), _shown(score.gained))
        for team, (total, score) in enumerate(zip(totals, _scores(match), strict=True), 1)
    )


def _scores(match: Match) -> tuple[TeamScore, ...]:
    return match.team_scores or (TeamScore(),) * (match.teams or 0)


def _shown(points: Fraction | str) -> float:
    """To one decimal, with halves rounded up as people round them."""
    return floor(Fraction(points) * 10 + Fraction(1, 2)) / 10
