"""Who is in a race or a match, and the sentences about coming, going and getting ready.

Screens and the line mode read a roster only as a `Lobby`, so they treat the two alike.
"""

from dataclasses import dataclass, field

from wordrace.protocol import MatchView, Standing, TeamStanding, View
from wordrace.text import printable
from wordrace_client.terminal.text import match_wording, wording
from wordrace_client.terminal.text.wording import counted, names

_CROWD = 12


@dataclass(frozen=True, kw_only=True)
class Lobby:
    """`viewer` is the player who is looking, and `you` is the same if they are a member."""

    kind: str
    title: list[str]
    rules: list[str]
    viewer: str | None
    you: str | None
    host: str
    #: The real host, while `host` only stands in.
    stands_in_for: str | None
    members: list[Standing]
    teams: tuple[TeamStanding, ...] = ()
    #: Nobody is playing, and a round is to come.
    paused: bool
    over: bool
    #: Whether its link is worth sending.
    invites: bool
    #: Those who are not ready, and those of them who are still at the last round's board.
    awaited: tuple[str, ...]
    playing_on: set[str] = field(default_factory=set)
    #: Whether it lacks players, and how many seats it means to fill.
    short: bool
    free: int = 0
    #: Whether the viewer hosts a match to which no other person has come yet.
    lone: bool = False
    #: How many from the last match's table have yet to follow.
    expected: int = 0
    #: The round that only the host can begin.
    hosts_round: int | None = None
    needs_owner: bool = False
    #: Why the viewer is not playing, unless they have chosen only to watch or to host.
    position: str
    #: The running score, or who has won.
    headline: str
    locked: bool = False
    #: The rounds whose points are in `members`.
    counted: int = 0

    @property
    def me(self) -> Standing | None:
        return next((row for row in self.members if row.id == self.you), None)


def of_race(view: View, viewer: str | None, previous: View | None, missed: bool) -> Lobby:
    """`previous` is the round before, and `missed` says that the viewer lost a seat by absence."""
    paused, free = view.status == "lobby", (view.settings.seats or 0) - view.player_count
    awaited = tuple(player.id for player in view.players if not (player.ready or player.away))
    # In a crowd, those who hold it up come first.
    players = sorted(view.players, key=lambda p: view.player_count > _CROWD and p.ready)
    online = {player.id for player in players if not wording.is_offline(view, player)}
    away = "You were away, so the race went on without you. You can watch."
    return Lobby(
        kind="race",
        title=wording.title(view),
        rules=wording.rules_of(view.settings),
        viewer=viewer,
        you=view.you,
        host=view.host,
        stands_in_for=view.stands_in_for,
        members=[
            Standing(p.id, p.name, p.bot, 0, 0, 0, 0, p.ready, p.id in online, p.away, False)
            for p in players
        ],
        paused=paused,
        over=view.over,
        invites=paused and free > 0,
        awaited=awaited,
        playing_on={p.id for p in previous.players if p.status == "playing"} if previous else set(),
        # In a rematch, a free seat may be that of somebody who has gone, and is not waited for.
        short=free > 0 and not (view.round > 1 and awaited and view.player_count > 1),
        free=free,
        position=_outside(view, viewer, "race") or away * (missed and not (view.me or view.over)),
        headline=wording.score_line(view),
    )


def of_match(
    match: MatchView, viewer: str | None, game: View | None, last: MatchView | None = None
) -> Lobby:
    """`game` is the round in sight, and `last` the match that was played before this one."""
    present = sum(not (row.away or row.out) for row in match.standings)
    gathering, members = match.status == "lobby", match.standings
    guests = any(not (row.bot or row.left or row.id == viewer) for row in members)
    recalled = f"Last match: {match_wording.verdict(last)}" if last and gathering else ""
    return Lobby(
        kind="match",
        title=match_wording.title(match, match.round),
        rules=match_wording.rules_of(match),
        viewer=viewer,
        you=match.you,
        host=match.host,
        stands_in_for=match.stands_in_for,
        members=sorted(members, key=lambda row: row.team or 0) if gathering else members,
        teams=match.teams,
        paused=match.status in ("lobby", "between"),
        over=match.over,
        invites=not match.over,
        awaited=match.waiting_for,
        short=present < 2 and "next" not in match.actions,
        lone=gathering and viewer == match.host and not (guests or match.expected),
        expected=match.expected,
        hosts_round=None if match.next_at else match.round + 1,
        needs_owner=match.needs_owner,
        position=_outside(match, viewer, "match") or _sitting_out(match, viewer, game),
        headline=match_wording.verdict(match) or recalled,
        locked=match.locked,
        counted=match.round - (match.status == "playing"),
    )


def waiting_for(lobby: Lobby) -> str:
    """What keeps the next round from beginning."""
    if not lobby.paused:
        return ""
    if lobby.needs_owner:
        return "The word list is one player's own, so no round can begin without them."
    others = [row for row in lobby.members if row.id in lobby.awaited and row.id != lobby.you]
    if playing := [row for row in others if row.id in lobby.playing_on]:
        return f"Waiting for {names(playing)} to finish the last round."
    if lobby.expected:
        return f"Waiting for {counted(lobby.expected, 'more player')} from the last match."
    if lobby.short:
        return (
            f"Waiting for {counted(lobby.free, 'more player') if lobby.free else 'more players'}."
        )
    if lobby.lone:
        return "Only bots have joined so far."
    if others:
        return f"Waiting for {names(others)} to be ready."
    if lobby.awaited:
        return "Everybody is waiting for you."
    if lobby.hosts_round and lobby.viewer != lobby.host:
        return f"Waiting for the host to begin round {lobby.hosts_round}."
    return ""


def who_hosts(lobby: Lobby) -> str:
    """A host who does not play has no row, so no name."""

    def name(player: str | None) -> str:
        return names([row for row in lobby.members if row.id == player])

    host = "You are" if lobby.host == lobby.viewer else f"{name(lobby.host) or 'Somebody else'} is"
    if lobby.stands_in_for:
        absent = name(lobby.stands_in_for) or "the real one"
        return f"{host} standing in as the host while {absent} is away."
    return f"{host} the host now."


def team_score(lobby: Lobby, team: TeamStanding) -> str:
    """Its points or, until there are any, its size."""
    if lobby.counted:
        return match_wording.team_points(team)
    return counted(sum(row.team == team.team and not row.left for row in lobby.members), "player")


def state(lobby: Lobby, row: Standing, game: View | None) -> str:
    """A word or two beside a name."""
    if row.left or row.out:
        return match_wording.departure(row)
    if lobby.over:
        return ""
    if row.away:
        return "away"
    if game and not lobby.paused:
        return _board_state(row, game)
    if not row.online:
        return "offline"
    return "not ready" if row.id in lobby.awaited else "ready" if row.ready else "here"


def changes(old: Lobby, new: Lobby) -> list[str]:
    """What has happened to the roster, in sentences."""
    before, said, moved = {row.id: row for row in old.members}, [], []
    for row in new.members:
        was = before.pop(row.id, None)
        if was and was.name != row.name and not (was.kicked or row.kicked):
            who = "You are" if row.id == new.viewer else f"{names([was])} is"
            said.append(f"{who} now called {names([row])}.")
        if row.team and not row.left and row.team != (was.team if was else None):
            who = "You are" if row.id == new.viewer else f"{wording.name_of(new, row)} is"
            moved.append(f"{who} in team {match_wording.team_name(row.team)}.")
        if row.id == new.viewer:
            said += ["You are ready."] * bool(was and row.ready and not was.ready)
        elif row.kicked:
            said += ["The host removed a player."] * bool(was and not was.kicked)
        elif news := _news(was, row, new):
            said.append(f"{wording.name_of(new, row)} {news}.")
    said += [
        f"{wording.name_of(old, row)} left." for row in before.values() if row.id != new.viewer
    ]
    said += moved
    if new.locked != old.locked:
        said.append(f"The {new.kind} is {'locked' if new.locked else 'open to newcomers'}.")
    if new.rules != old.rules:
        said.append(f"The rules are now: {', '.join(new.rules)}.")
    return said


def _news(was: Standing | None, row: Standing, lobby: Lobby) -> str:
    if was is None or was.left != row.left:
        return "left" if row.left else "joined"
    if was.away != row.away:
        return "is away" if row.away else "is back"
    # In a crowd these would drown the rest, and `waiting_for` names who is missing.
    if not lobby.paused or len(lobby.members) > _CROWD:
        return ""
    if was.online != row.online:
        return "is online" if row.online else "is offline"
    return "is ready" * (row.ready and not was.ready)


def _outside(view: View | MatchView, viewer: str | None, kind: str) -> str:
    if view.kicked:
        return f"The host removed you from this {kind}. You can still watch."
    return "You are watching, and can join." * bool(viewer and "join" in view.actions)


def _sitting_out(match: MatchView, viewer: str | None, game: View | None) -> str:
    me = match.me
    if me and me.out:
        return match_wording.went_out(me) + " You can still watch." * (not match.over)
    if match.over or viewer is None:
        return ""
    if me and match.status == "playing" and game and game.id == match.game and not game.me:
        if match.round == match.rounds:
            return "This last round began without you. You can watch it."
        return "This round began without you. You play the next one."
    if me or viewer == match.host:
        return ""
    if match.locked:
        return "The host has locked this match. You can still watch."
    if match.scoring == "knockout" and match.round:
        return "This knockout has begun. You can still watch."
    return "Every seat in this match is taken. You can still watch."


def _board_state(row: Standing, game: View) -> str:
    brief = {p.id: (p.status, p.guesses) for p in (game.field.progress if game.field else ())}
    boards = brief or {p.id: (p.status, len(p.rows)) for p in game.players}
    warning = wording.warning(game, row.id)
    if row.id not in boards:
        return "next round" if len(boards) == game.player_count else warning
    status, guesses = boards[row.id]
    word = warning or ("" if status == "playing" else printable(status))
    return f"{word} {guesses}/{game.settings.max_guesses}".strip()
