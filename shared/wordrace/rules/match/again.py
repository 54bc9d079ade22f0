"""Playing again: a match that is over has one next match, which its players follow into."""

from collections.abc import Collection

from msgspec.structs import replace

from wordrace.refusals import Forbidden, NotFinished, NotInGame
from wordrace.rules.game import private_list
from wordrace.rules.match.entry import MAX_ROSTER, check_not_barred
from wordrace.rules.match.state import Entrant, Match
from wordrace.rules.match.timing import KNOCKOUT_PATIENCE
from wordrace.rules.roster import Member, Roster


def check_again(match: Match, player: str | None) -> None:
    """Raise the reason why somebody cannot ask to play again, if there is one."""
    check_not_barred(match, player)
    if not (player in match.roster.named or player in match.regulars):
        raise NotInGame("Only those who were in this match can play it again", reason="not_yours")
    if not match.over:
        raise NotFinished("This match has not ended yet", reason="again_too_soon")
    if match.again:
        return
    if match.words and match.words.by != player:
        raise Forbidden(
            "Only whoever gave a match its words can play them again", reason="not_your_list"
        )
    if not match.words and match.list_owner not in (None, player):
        raise private_list()


def next_match(
    match: Match,
    id: str,
    asker: str,
    host: str,
    online: Collection[str],
    now: int,
    engaged: Collection[str] = (),
) -> Match:
    """The same match with an empty table, and only its bots in it yet, unless `engaged`.

    Those `online` at the final table are expected for a while. A host who plays and is not there
    counts as away from the start, so that somebody stands in.
    """
    before = match.roster
    bots = [
        replace(m.recast(Entrant), team=m.team)
        for m in before.staying
        if m.is_added and m.id not in engaged
    ]
    gone_bots = {member.id for member in before.members if member.house}
    barred = tuple([id for id in before.barred if id not in gone_bots])
    wait = before.wait * (KNOCKOUT_PATIENCE if match.scoring == "knockout" else 1)
    plays = match.settings.host_plays or host != before.real_host
    absent = {id: now + wait for id in online if before.is_member(id) and id not in engaged}
    if plays and host != asker:
        absent.setdefault(host, now)
    roster = Roster[Entrant](host, (*bots,), before.wait, barred=barred, absent=absent)
    people = {m.id: m.team for m in before.members if not m.is_added}
    earlier = {id: team for id, team in match.regulars.items() if id not in people}
    return Match(
        id=id,
        roster=roster.barring(
            {id: name for id, name in before.readmissible.items() if id in barred}
        ),
        settings=replace(match.settings, host_plays=plays),
        active_at=now,
        first=match.first or match.id,
        previous=match.id,
        regulars=dict([*earlier.items(), *people.items()][-MAX_ROSTER:]),
        **{name: getattr(match, name) for name in _KEPT},
    )


_KEPT = (
    "title",
    "clues",
    "scoring",
    "rounds",
    "advance",
    "words",
    "list_owner",
    "shuffle",
    "locked",
    "teams",
)


def followed_by(match: Match, player: str) -> Match:
    """Somebody has gone on to the next match."""
    if player in match.asked_again or player not in match.roster.named:
        return match
    return replace(match, asked_again=(*match.asked_again, player))


def as_named_in(match: Match, newcomer: Member) -> Member:
    """A name that the host has given, or a number, stays with somebody who plays again."""
    return (
        match.roster.rename(newcomer.id, newcomer.name, newcomer.named_by).find(newcomer.id)
        or newcomer
    )
