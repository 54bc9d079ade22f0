"""The moves of a match."""

from wordrace_client.terminal import pages
from wordrace_client.terminal.moves import settings
from wordrace_client.terminal.moves.game import GAME_MOVES
from wordrace_client.terminal.moves.move import Choice, Key, Move
from wordrace_client.terminal.sitting import Sitting
from wordrace_client.terminal.wording import name_of


def _members(sitting: Sitting) -> dict[str, str]:
    view = sitting.match.view
    rows = sorted(view.standings, key=lambda row: row.name.casefold())
    return {row.id: name_of(view, row) for row in rows if not row.kicked and row.id != view.you}


MATCH_MOVES = {
    "join": Move(
        "play in this match",
        Key("match", "j", "Join"),
        lambda s: s.match_offers("join") and s.client.player,
        lambda s: s.match.join(),
    ),
    "ready": Move(
        "say that you are ready",
        Key("match", "enter,r", "Ready"),
        lambda s: s.match_offers("ready"),
        lambda s: s.match.ready(),
    ),
    "unready": Move(
        "take that back",
        Key("match", "u", "Unready"),
        lambda s: s.match_offers("unready"),
        lambda s: s.match.ready(False),
    ),
    "start": Move(
        "begin the next round",
        Key("match", "s", "Start"),
        lambda s: s.match_offers("next"),
        lambda s: s.match.next(),
    ),
    "endround": Move(
        "end this round",
        Key("host", "e", "End the round"),
        lambda s: s.match_offers("end_round"),
        lambda s: s.match.end_round(),
        confirm="End the round? Open boards fail",
        decline="Play on",
    ),
    "set": Move(
        "change a setting",
        Key("host", "", ""),
        settings.changeable,
        settings.change,
        Choice("Change a setting", settings.changeable, settings.question),
    ),
    "words": Move(
        "see the words to come",
        Key("host", "", ""),
        lambda s: s.match_offers("end") and s.match.view.word_count,
        pages.words,
        page="Your words",
    ),
    "bot": GAME_MOVES["bot"]._replace(
        key=Key("host", "b", ""),
        is_open=lambda s: s.match_offers("add_bot"),
        run=lambda s, bot: s.match.add_bot(bot),
    ),
    "kick": Move(
        "remove a player",
        Key("host", "k", ""),
        lambda s: s.match_offers("kick"),
        lambda s, player: s.match.kick(player),
        Choice("Remove a player for good", _members),
        decline="Nobody",
    ),
    "lock": Move(
        "keep newcomers out",
        Key("host", "", ""),
        lambda s: s.match_offers("lock"),
        lambda s: s.match.change(locked=True),
    ),
    "unlock": Move(
        "let newcomers in",
        Key("host", "", ""),
        lambda s: s.match_offers("unlock"),
        lambda s: s.match.change(locked=False),
    ),
    "end": Move(
        "end the match",
        Key("host", "", "End the match"),
        lambda s: s.match_offers("end"),
        lambda s: s.match.end(),
        confirm="End the match for everybody? An unfinished round does not count",
        decline="Play on",
    ),
    "resign": GAME_MOVES["resign"],
    "review": GAME_MOVES["review"]._replace(key=Key("match", "v", "")),
    "invite": Move(
        "the link and its QR code",
        Key("match", "i", "Invite"),
        lambda s: not s.match.view.over,
        pages.invitation,
        page="Send this link",
    ),
    "leave": Move(
        "leave the match",
        Key("match", "l", "Leave"),
        # For a host who does not play, leaving is ending it.
        lambda s: s.match_offers("leave") and s.match.view.you,
        Sitting.leave,
        confirm="Leave the match?",
        decline="Stay",
    ),
}
