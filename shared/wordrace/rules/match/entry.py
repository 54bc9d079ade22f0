"""What a match asks of its roster: who may come in, and what leaving costs."""

from msgspec.structs import replace

from wordrace.refusals import AlreadyStarted, BadRequest, Forbidden, GameFull, NotInGame
from wordrace.rules.decency import check_fit_for_class, is_obscene
from wordrace.rules.game import private_list
from wordrace.rules.match.state import Entrant, Match
from wordrace.rules.match.teams import dealt
from wordrace.rules.names import Renamer, overrides
from wordrace.rules.roster import Member, Roster

#: Those who have played and left stay in the table, so it needs a limit of its own.
MAX_ROSTER = 300
_UNNAMED = "???"


def join(match: Match, newcomer: Member, now: int) -> Match:
    """Enter the roster, or come back to it. A host who does not play stays off it."""
    roster, id = match.roster, newcomer.id
    if roster.is_member(id):
        if newcomer.named_by and match.is_class:
            check_fit_for_class(newcomer.name)
        return rename(came_back(match, id, now), id, newcomer.name, newcomer.named_by)
    if roster.is_host(id) and not match.settings.host_plays:
        return match
    check_entry(match, id)
    if match.is_class and id != roster.real_host and newcomer.named_by != "host":
        if (before := roster.find(id)) and not overrides(newcomer.named_by, before.named_by):
            return enrol(match, before)
        check_fit_for_class(newcomer.name)
    return enrol(match, newcomer)


def check_not_barred(match: Match, player: str | None) -> None:
    if player in match.roster.barred:
        raise Forbidden("The host has removed you from this match", reason="kicked_from_match")


def check_entry(match: Match, player: str | None) -> None:
    roster = match.roster
    check_not_barred(match, player)
    match.require_open()
    known = player in roster.named or player in roster.away or player in match.regulars
    if match.locked and not known:
        raise Forbidden("The host has locked this match", reason="match_locked")
    check_room(match, player)


def check_room(match: Match, player: str | None) -> None:
    roster = match.roster
    new = roster.find(player) is None
    if new and match.knocking_out:
        raise AlreadyStarted(
            "This knockout has begun, so you can only watch", reason="knockout_begun"
        )
    if not roster.has_room(match.seats) or (new and len(roster.members) >= MAX_ROSTER):
        raise GameFull("Every seat in this match is taken", reason="match_full")


def enrol(match: Match, newcomer: Member) -> Match:
    return dealt(match.with_roster(match.roster.enrol(newcomer.recast(Entrant), match.seats)))


def add_house_bot(match: Match, player: str, strategy: str, pace: int) -> Match:
    """The host adds a bot that the server plays, at about `pace` ms a guess."""
    match.require_host(player)
    match.require_open()
    bot = match.roster.new_house_bot(Entrant, strategy, pace)
    check_room(match, bot.id)
    return _with_bot(match, bot)


def add_resident(match: Match, player: str, bot: Member, now: int) -> Match:
    """The host adds somebody's bot, even one that has left or was kicked."""
    if match.roster.is_member(bot.id) and match.roster.is_host(player):
        return match
    match = readmit(match, player, bot.id)
    match.require_open()
    if match.list_owner is not None:
        raise private_list()
    if match.is_class:
        check_fit_for_class(bot.name)
    check_room(match, bot.id)
    match = _with_bot(match, bot)
    return match.with_roster(match.roster.awaiting(bot.id, now))


def _with_bot(match: Match, bot: Member) -> Match:
    player = match.roster.host
    if match.status == "lobby" and [person.id for person in match.roster.people] == [player]:
        # Otherwise the bot would begin the match before the host's friends had come.
        match = match.with_roster(
            match.roster.with_member(replace(match.member(player), ready=False))
        )
    return enrol(match, bot)


def rename(match: Match, player: str, name: str, by: Renamer = None) -> Match:
    """A class keeps the name that it has, if somebody's usual one becomes unfit for it."""
    if not (match.is_class and is_obscene(name)):
        return match.with_roster(match.roster.rename(player, name, by))
    if member := match.roster.find(player):
        kept = replace(member, named_by=member.named_by or "self")
        return match.with_roster(match.roster.with_member(kept))
    return match


def without_obscene_names(match: Match) -> Match:
    """For a match that has just become a class. Each of them may then choose another name."""
    roster = match.roster
    for member in roster.members:
        if member.id != roster.real_host and is_obscene(member.name):
            roster = roster.rename(member.id, _UNNAMED, member.named_by)
    for id, name in roster.removed.items():
        if is_obscene(name):
            roster = roster.rename(id, _UNNAMED)
    return match.with_roster(roster)


def ready(match: Match, player: str, round: int, now: int, ready: bool = True) -> Match:
    """Say whether one is ready for `round`. For a round that has begun, it changes nothing."""
    member = match.roster.find(player)
    if member is None or member.left:
        raise NotInGame("You are not playing in this match", reason="not_in_match")
    if round <= match.round:
        return match
    match.require_next(round)
    return came_back(match, player, now).with_roster(match.roster.ready(member, now, ready))


def leave(match: Match, player: str) -> Match:
    """Give up one's board and place. If a host who does not play leaves, the match ends."""
    if match.over:
        return match
    if match.roster.is_host(player) and not match.settings.host_plays:
        return ended(match)
    return after_leaving(match, match.roster.leave(player), player)


def kick(match: Match, player: str, target: str) -> Match:
    """The host removes somebody. They keep their points, below everybody else."""
    match.require_host(player)
    if target == player:
        raise BadRequest("You cannot remove yourself. Leave instead", reason="kick_self_from_match")
    if (roster := match.roster.kick(target)) is not match.roster:
        match.require_open()
    return after_leaving(match, roster, target)


def readmit(match: Match, player: str, target: str) -> Match:
    """The host lifts a kick. A knockout's survivor is still in, unless they have missed a round."""
    match.require_host(player)
    if target not in match.roster.barred:
        return match
    match.require_open()
    match = match.with_roster(match.roster.readmit(target))
    if (member := match.roster.find(target)) is None:
        return match
    # Staying in is worth a point a round. The board of a round in play has been resigned.
    if member.out_because == "left" and member.points == match.round:
        member = replace(member, out=False, out_because=None)
        match = match.with_roster(match.roster.with_member(member))
    if member.house:  # it cannot come back by itself
        check_room(match, target)
        roster = match.roster.with_member(replace(member, ready=True))
        return enrol(match.with_roster(roster), member)
    return match


def after_leaving(match: Match, roster: Roster[Entrant], player: str) -> Match:
    """To leave a knockout is to go out of it."""
    if match.scoring == "knockout" and (member := roster.find(player)):
        roster = roster.with_member(member.put_out("left"))
    return match.with_roster(roster)


def came_back(match: Match, player: str, now: int) -> Match:
    match = match.with_roster(match.roster.heard(player, now))
    return replace(match, idle=0) if match.idle else match


def ended(match: Match) -> Match:
    """A round that is being played is called off first."""
    if match.status == "playing":
        return replace(match, order="end")
    return replace(
        match, status="finished" if match.round else "cancelled", next_at=None, order=None
    )
