"""The commands of a lobby, be it a race's or a match's, and those that only a match has."""

from wordrace.text import printable
from wordrace_client.terminal.commands import pages, settings
from wordrace_client.terminal.commands.command import Choice, Command, Key
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.wording import name_of


def _house_bots(session: Session) -> dict[str, str]:
    return {name: printable(name).capitalize() for name in session.info.house_bots}


def _others(session: Session) -> dict[str, str]:
    lobby = session.lobby
    rows = sorted(lobby.members, key=lambda row: row.name.casefold())
    return {row.id: name_of(lobby, row) for row in rows if not row.kicked and row.id != lobby.you}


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
        "seat a house bot",
        Key("host", "b", "Bot"),
        lambda s: s.offers("add_bot"),
        lambda s, bot: s.hosted.add_bot(bot),
        Choice("Add a house bot", _house_bots),
    ),
    "kick": Command(
        "remove a player",
        Key("host", "k", "Kick"),
        lambda s: s.offers("kick"),
        lambda s, player: s.hosted.kick(player),
        Choice("Remove a player for good", _others),
        decline="Nobody",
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
        Choice("Change a setting", settings.changeable, settings.question),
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
        confirm="End the match for everybody? An unfinished round does not count",
        decline="Play on",
    ),
}
