"""Where a match meets its games: beginning a round, steering it, and counting it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wordrace.rules.game import Game, Seat, Secret
from wordrace.rules.lobby import new_game, start
from wordrace.rules.match import teams
from wordrace.rules.match.entry import ended
from wordrace.rules.match.scoring import is_decided, round_points
from wordrace.rules.match.state import Entrant, Match, OutBecause, Placing, Played
from wordrace.rules.match.timing import advances
from wordrace.rules.play import resign, without
from wordrace.rules.ranking import standings
from wordrace.rules.roster import Roster
from wordrace.rules.spelling import tiles
from wordrace.rules.timing import advance, cancelled, closed


def next_word(
    words: Sequence[str], used: dict[str, int], choose: Callable[[Sequence[str]], str]
) -> tuple[str, dict[str, int]]:
    """One of the words that have come least often, and `used` with it counted and put last."""
    fresh = [word for word in words if word not in used]
    if not fresh:
        least, last = min(used[word] for word in words), next(reversed(used))
        fresh = [word for word in words if used[word] == least and word != last] or [last]
    word, used = choose(fresh), used.copy()
    used[word] = used.pop(word, 0) + 1
    return word, used


def begin(
    match: Match, id: str, secret: Secret, now: int, dictionary_hash: str = ""
) -> tuple[Match, Game | None]:
    """Seat those present in the next round. A knockout with one survivor here ends instead."""
    knockout = match.scoring == "knockout"
    seated = {member.id: member for member in match.roster.present if not member.out}
    members = tuple(
        replace(member, ready=member.is_added, played=member.played + 1)
        if member.id in seated
        else replace(member.put_out("away") if knockout else member, ready=False)
        for member in match.roster.members
    )
    if len(seated) < 2:
        return ended(match.with_members(members)), None
    settings = replace(match.settings, length=len(tiles(secret.answer)))
    lobby = replace(
        new_game(id, settings, secret, Seat(match.roster.host, ""), now, dictionary_hash),
        roster=Roster(
            match.roster.host, tuple([m.recast(Seat, ready=True) for m in seated.values()])
        ),
        round=match.round + 1,
        score={member.id: member.wins for member in seated.values() if member.wins},
        match=match.id,
        knockout=knockout,
        for_points=match.scoring == "points",
        clues=match.clues,
    )
    game = start(lobby, match.roster.host, now)
    return replace(
        match.with_members(members),
        status="playing",
        round=game.round,
        game=id,
        ends_at=game.ends_at,
        active_at=now,
        began_at=match.began_at if match.round else now,
        missed=tuple(
            [m.id for m in match.roster.members if knockout and not (m.out or m.id in seated)]
        ),
        next_at=None,
        order=None,
    ), game


def concerns_round(before: Match, match: Match, now: int) -> bool:
    """Whether `steer` may have anything to do, after the match has changed from `before`."""
    if match.order or now >= match.ends_at or shows_in_round(before, match):
        return True
    if (match.roster.away, match.held) != (before.roster.away, before.held):
        return True
    return any(
        member.left and before.roster.is_member(member.id) for member in match.roster.members
    )


def shows_in_round(before: Match, match: Match) -> bool:
    """Whether `in_step` may have anything to do."""
    if match.roster.barred != before.roster.barred:
        return True
    if match.roster.members is before.roster.members:
        return False
    names = {member.id: (member.name, member.named_by) for member in before.roster.members}
    return any(m.played and names.get(m.id) != (m.name, m.named_by) for m in match.roster.members)


def steer(match: Match, game: Game, now: int) -> Game:
    """Resign the boards of those who have left, wait for nobody away, and obey the host."""
    game = in_step(advance(game, now), match)
    if match.order == "end":
        return cancelled(game, now)
    for member in match.roster.members:
        if member.left and game.find(member.id):
            game = resign(game, member.id, now)
    away = tuple([id for id in match.roster.away if id not in match.held_for])
    return closed(game, now) if match.order else without(game, away, now)


def in_step(game: Game, match: Match) -> Game:
    """A round that knows which of its players have been kicked or renamed, during it or since."""
    barred = tuple([seat.id for seat in game.seats if seat.id in match.roster.barred])
    members = {member.id: member for member in match.roster.members}
    seats = tuple(
        replace(seat, name=m.name, number=m.number, named_by=m.named_by)
        if (m := members.get(seat.id))
        else seat
        for seat in game.seats
    )
    if (barred, seats) == (game.roster.barred, game.seats):
        return game
    roster = replace(game.roster, members=seats, barred=barred)
    return replace(game, version=game.version + 1, roster=roster)


def count(match: Match, game: Game, now: int) -> tuple[Match, Played | None]:
    """Add a finished round to the totals. Any game but the one being waited for changes nothing."""
    if match.status != "playing" or game.id != match.game or not game.over:
        return match, None
    if game.status == "cancelled":
        return ended(_dropped(match, game, now)), None
    (places, winner), points = standings(game), round_points(match, game)
    team_of = {member.id: member.team for member in match.roster.members}
    placings = {
        s.id: Placing(
            s.id,
            s.status,
            len(s.rows),
            s.rows[-1].ms if s.rows else None,
            places[s.id],
            points[s.id],
            team_of.get(s.id),
            game.wrong_guesses(s),
        )
        for s in sorted(game.seats, key=lambda seat: places[seat.id])
    }

    def counted(member: Entrant) -> Entrant:
        if (placing := placings.get(member.id)) is None:
            return replace(member, gained=0)
        if match.scoring == "knockout" and not placing.points:
            gone = placing.status == "failed" and member.id in match.roster.absent
            failure: OutBecause = "away" if gone else "unsolved"
            member = member.put_out("cut" if placing.status == "solved" else failure)
        return replace(
            member,
            points=member.points + placing.points,
            gained=placing.points,
            wins=member.wins + (member.id == winner),
            solved=member.solved + (placing.status == "solved"),
        )

    acted = any(seat.rows or seat.status == "resigned" for seat in game.seats if not seat.is_added)
    after = replace(
        match.with_members(map(counted, match.roster.members)),
        status="between",
        active_at=now,
        idle=0 if acted else match.idle + 1,
        order=None,
        team_scores=teams.counted(match, placings.values()),
        level=match.level + 1 if game.knockout and all(points.values()) and not match.missed else 0,
    )
    if match.order == "end" or is_decided(after):
        after = ended(after)
    elif advances(after):
        after = replace(after, next_at=now + 1000 * (match.advance or 0))
    return after, Played(game.id, game.secret.word, (*placings.values(),), game.settings.language)


def _dropped(match: Match, game: Game, now: int) -> Match:
    """The match as if this round had never begun."""
    members = (
        replace(
            member
            if member.left or member.id not in match.missed
            else replace(member, out=False, out_because=None),
            played=member.played - bool(game.find(member.id)),
        )
        for member in match.roster.members
    )
    # Whoever was kicked stays, or the next match would bar them without knowing who they are.
    kicked = match.roster.barred
    return replace(
        match.with_members(m for m in members if m.played or not m.left or m.id in kicked),
        status="between",
        round=match.round - 1,
        game=None,
        active_at=now,
    )
