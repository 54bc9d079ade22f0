"""The commands of a match."""

from wordrace_client.terminal.commands import pages, settings
from wordrace_client.terminal.commands.command import Choice, Command, Key
from wordrace_client.terminal.commands.game import GAME_COMMANDS
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.wording import name_of


def _members(session: Session) -> dict[str, str]:
    view = session.match.view
    rows = sorted(view.standings, key=lambda row: row.name.casefold())
    return {row.id: name_of(view, row) for row in rows if not row.kicked and row.id != view.you}


MATCH_COMMANDS = {
    "join": Command(
        "play in this match",
        Key("match", "j", "Join"),
        lambda s: s.match_offers("join") and s.client.player,
        lambda s: s.match.join(),
    ),
    "ready": Command(
        "say that you are ready",
        Key("match", "enter,r", "Ready"),
        lambda s: s.match_offers("ready"),
        lambda s: s.match.ready(),
    ),
    "unready": Command(
        "take that back",
        Key("match", "u", "Unready"),
        lambda s: s.match_offers("unready"),
        lambda s: s.match.ready(False),
    ),
    "start": Command(
        "begin the next round",
        Key("match", "s", "Start"),
        lambda s: s.match_offers("next"),
        lambda s: s.match.next(),
    ),
    "endround": Command(
        "end this round",
        Key("host", "e", "End the round"),
        lambda s: s.match_offers("end_round"),
        lambda s: s.match.end_round(),
        confirm="End the round? Open boards fail",
        decline="Play on",
    ),
    "set": Command(
        "change a setting",
        Key("host", "", ""),
        settings.changeable,
        settings.change,
        Choice("Change a setting", settings.changeable, settings.question),
    ),
    "words": Command(
        "see the words to come",
        Key("host", "", ""),
        lambda s: s.match_offers("end") and s.match.view.word_count,
        pages.words,
        page="Your words",
    ),
    "bot": GAME_COMMANDS["bot"]._replace(
        key=Key("host", "b", ""),
        is_open=lambda s: s.match_offers("add_bot"),
        run=lambda s, bot: s.match.add_bot(bot),
    ),
    "kick": Command(
        "remove a player",
        Key("host", "k", ""),
        lambda s: s.match_offers("kick"),
        lambda s, player: s.match.kick(player),
        Choice("Remove a player for good", _members),
        decline="Nobody",
    ),
    "lock": Command(
        "keep newcomers out",
        Key("host", "", ""),
        lambda s: s.match_offers("lock"),
        lambda s: s.match.change(locked=True),
    ),
    "unlock": Command(
        "let newcomers in",
        Key("host", "", ""),
        lambda s: s.match_offers("unlock"),
        lambda s: s.match.change(locked=False),
    ),
    "end": Command(
        "end the match",
        Key("host", "", "End the match"),
        lambda s: s.match_offers("end"),
        lambda s: s.match.end(),
        confirm="End the match for everybody? An unfinished round does not count",
        decline="Play on",
    ),
    "resign": GAME_COMMANDS["resign"],
    "review": GAME_COMMANDS["review"]._replace(key=Key("match", "v", "")),
    "invite": Command(
        "the link and its QR code",
        Key("match", "i", "Invite"),
        lambda s: not s.match.view.over,
        pages.invitation,
        page="Send this link",
    ),
    "leave": Command(
        "leave the match",
        Key("match", "l", "Leave"),
        # For a host who does not play, leaving is ending it.
        lambda s: s.match_offers("leave") and s.match.view.you,
        Session.leave,
        confirm="Leave the match?",
        decline="Stay",
    ),
}
