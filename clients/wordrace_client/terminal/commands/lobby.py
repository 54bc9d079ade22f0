"""The commands of a lobby, be it a race's or a match's, and those that only a match has."""

from collections.abc import Callable

from wordrace.protocol import ListedBot, Standing
from wordrace.rules.names import MAX_NAME, MAX_TITLE
from wordrace.text import printable
from wordrace_client.terminal.commands import pages, settings
from wordrace_client.terminal.commands.command import Choice, Command, Key
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.match_wording import team_name
from wordrace_client.terminal.text.wording import name_of, names


def _house_bots(session: Session) -> dict[str, str]:
    return {f"house-{name}": printable(name).capitalize() for name in session.info.house_bots}


async def _bots(session: Session) -> dict[str, str]:
    """A resident takes only one seat."""
    bots = sorted(await session.client.bots(), key=lambda b: "" if b.house else b.name.casefold())
    seated = {row.id for row in session.lobby.members if not row.left}
    return {bot.id: _bot_label(bot) for bot in bots if bot.house or bot.id not in seated}


def _bot_label(bot: ListedBot) -> str:
    facts = ["house bot" if bot.house else "resident"]
    if bot.rating is not None and bot.games:
        facts.append(f"{'provisional' if bot.provisional else 'rated'} {bot.rating}")
    return f"{printable(bot.name)} ({', '.join(facts + ['busy'] * bot.busy)})"


def _members(session: Session, wanted: Callable[[Standing], object]) -> dict[str, str]:
    lobby = session.lobby
    rows = sorted(lobby.members, key=lambda row: row.name.casefold())
    return {row.id: name_of(lobby, row) for row in rows if wanted(row) and not row.kicked}


def _guests(session: Session) -> dict[str, str]:
    """A stand-in has no power over the real host."""
    spared = session.client.player_id, session.hosted.view.stands_in_for
    return _members(session, lambda row: row.id not in spared)


def _heirs(session: Session) -> dict[str, str]:
    you = session.client.player_id
    return _members(session, lambda row: not (row.away or row.id == you or _is_house(row)))


def _is_house(row: Standing) -> bool:
    return row.id.startswith("house-")


def _removed(session: Session) -> dict[str, str]:
    """The latest comes first."""
    return {player.id: printable(player.name) for player in reversed(session.hosted.view.removed)}


def _teams(session: Session) -> dict[str, str]:
    numbers = sorted(team.team for team in session.match.view.teams)
    return {str(number): team_name(number) for number in numbers}


def _cost_of_kick(session: Session, player: str) -> str:
    """What letting them back in would not give back."""
    if not session.in_match:
        return ""
    match = session.match.view
    rows = [row for row in match.standings if row.id == player and not (row.out or row.left)]
    if rows and match.scoring == "knockout" and match.round:
        return f"{names(rows)} may lose their place in the knockout."
    if rows and match.status == "playing":
        return f"{names(rows)} would lose their board in this round."
    return ""


async def _kick(session: Session, player: str) -> None:
    name = names([row for row in session.lobby.members if row.id == player])
    await session.hosted.kick(player)
    session.tell(f"You removed {name}.", lasting=True, undo=_removed(session).get(player, ""))


async def _readmit(session: Session, player: str) -> None:
    name = _removed(session).get(player, "That player")
    await session.hosted.readmit(player)
    session.tell(f"{name} may come back.", lasting=True)


def _has_replay(session: Session) -> bool:
    """In a class, a pupil sees no letters of the others."""
    game = session.shown
    if not (session.in_match and game and game.status == "finished" and game.answer):
        return False
    return all(row.word for player in game.players for row in player.rows)


_WHICH_TEAM = Choice("Which team?", _teams)
LOBBY_COMMANDS = {
    "join": Command(
        "take a seat",
        Key("lobby", "j", "Join"),
        lambda s: s.offers("join") and s.client.player,
        lambda s: s.hosted.join(),
    ),
    "ready": Command(
        "say that you are ready",
        Key("lobby", "enter,r", "Ready"),
        lambda s: s.offers("ready"),
        lambda s: s.hosted.ready(),
    ),
    "start": Command(
        "begin with those who are here",
        Key("lobby", "s", "Start"),
        lambda s: s.offers("next"),
        lambda s: s.match.next() if s.in_match else s.game.start(),
    ),
    "bot": Command(
        "add a bot",
        Key("host", "b", "Bot"),
        lambda s: s.offers("add_bot"),
        lambda s, bot: s.hosted.add_bot(bot),
        Choice("Add a bot", _house_bots, fetch=_bots),
    ),
    "kick": Command(
        "remove a player",
        Key("host", "k", "Kick"),
        lambda s: s.offers("kick"),
        _kick,
        Choice("Remove a player", _guests, warn=_cost_of_kick),
        decline="Nobody",
    ),
    "readmit": Command(
        "let a removed player back in",
        Key("host", "ctrl+z", "Undo kick"),
        lambda s: s.offers("readmit"),
        _readmit,
        Choice("Let a player back in", _removed),
    ),
    "invite": Command(
        "the link and its QR code",
        Key("lobby", "i", "Invite"),
        lambda s: (s.in_match or s.phase == "lobby") and s.lobby.invites,
        pages.invitation,
        page="Send this link",
    ),
    "leave": Command(
        "give up your place",
        Key("lobby", "l", "Leave"),
        # For a host who does not play, leaving a match is ending it.
        lambda s: s.offers("leave") and (not s.in_match or s.match.view.you),
        Session.leave,
        confirm="Give up your place?",
        decline="Stay",
    ),
}
MATCH_COMMANDS = {
    "again": Command(
        "play again",
        Key("lobby", "enter,r", "Play again"),
        lambda s: s.offers("again"),
        Session.play_again,
    ),
    "team": Command(
        "pick your team",
        Key("lobby", "t", "Team"),
        lambda s: s.offers("team"),
        lambda s, team: s.match.pick_team(int(team)),
        _WHICH_TEAM,
    ),
    "replay": Command(
        "replay the last round", Key("round", "p", "Replay"), _has_replay, pages.replay
    ),
    "unready": Command(
        "say that you are not ready",
        Key("lobby", "u", "Unready"),
        lambda s: s.offers("unready"),
        lambda s: s.match.ready(False),
    ),
    "endround": Command(
        "end this round",
        Key("host", "e", "End the round"),
        lambda s: s.offers("end_round"),
        lambda s: s.match.end_round(),
        confirm="End the round? Open boards fail",
        decline="Play on",
    ),
    "set": Command(
        "change a setting",
        Key("host", "", ""),
        lambda s: s.offers("change") or s.offers("end_round"),
        settings.change,
        Choice(
            "Change a setting",
            settings.changeable,
            settings.question,
            most={"title": MAX_TITLE}.get,
            in_code_points=True,
        ),
    ),
    "move": Command(
        "move a player to another team",
        Key("host", "", ""),
        lambda s: s.offers("move"),
        lambda s, player, team: s.match.pick_team(int(team), player),
        Choice("Move a player", lambda s: _members(s, lambda row: not row.left), then=_WHICH_TEAM),
    ),
    "rename": Command(
        "rename a player",
        Key("host", "", ""),
        lambda s: s.offers("rename"),
        lambda s, player, name: s.match.rename(player, name),
        Choice(
            "Rename a player",
            _guests,
            lambda _: "Their name in this match",
            most=lambda _: MAX_NAME,
        ),
    ),
    "host": Command(
        "make another player the host",
        Key("host", "", ""),
        lambda s: s.offers("host"),
        lambda s, player: s.match.hand_over(player),
        Choice("Hand over for good", _heirs),
        decline="Nobody",
    ),
    "words": Command(
        "see the words to come",
        Key("host", "", ""),
        lambda s: s.offers("end") and s.match.view.word_count,
        pages.words,
        page="Your words",
    ),
    "lock": Command(
        "keep newcomers out",
        Key("host", "", ""),
        lambda s: s.offers("lock"),
        lambda s: s.match.change(locked=True),
    ),
    "unlock": Command(
        "let newcomers in",
        Key("host", "", ""),
        lambda s: s.offers("unlock"),
        lambda s: s.match.change(locked=False),
    ),
    "end": Command(
        "end the match",
        Key("host", "", "End the match"),
        lambda s: s.offers("end"),
        lambda s: s.match.end(),
        confirm="End the match for everybody?",
        decline="Play on",
        stakes=lambda _: "An unfinished round does not count.",
    ),
}
