"""The commands of a single game, and of the queue for one."""

from wordrace.rules import printable
from wordrace_client.terminal.commands import pages
from wordrace_client.terminal.commands.command import Choice, Command, Key
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.wording import name_of


def _house_bots(session: Session) -> dict[str, str]:
    return {name: printable(name).capitalize() for name in session.info.house_bots}


def _rivals(session: Session) -> dict[str, str]:
    return {rival.id: name_of(session.view, rival) for rival in session.view.rivals}


GAME_COMMANDS = {
    "accept": Command(
        "race the house bot",
        Key("queue", "enter", "Race the house bot"),
        lambda s: s.queueing.offer,
        lambda s: s.queueing.accept_offer(),
    ),
    "bots": Command(
        "meet queued bots too",
        Key("queue", "b", "Meet bots too"),
        lambda s: s.phase == "queue" and not s.queueing.meets_bots,
        lambda s: s.queue(bots=True),
    ),
    "ready": Command(
        "say that you are ready",
        Key("lobby", "enter,r", "Ready"),
        lambda s: s.may("ready"),
        lambda s: s.game.ready(),
    ),
    "start": Command(
        "start with those seated",
        Key("lobby", "s", "Start"),
        lambda s: s.may("start"),
        lambda s: s.game.start(),
    ),
    "bot": Command(
        "seat a house bot",
        Key("lobby", "b", "Bot"),
        lambda s: s.may("add_bot"),
        lambda s, bot: s.game.add_bot(bot),
        Choice("Add a house bot", _house_bots),
    ),
    "kick": Command(
        "remove a player",
        Key("lobby", "k", "Kick"),
        lambda s: s.may("kick"),
        lambda s, player: s.game.kick(player),
        Choice("Remove a player", _rivals),
        decline="Nobody",
    ),
    "leave": Command(
        "give up your seat",
        Key("lobby", "l", "Leave"),
        lambda s: s.may("resign") and s.phase == "lobby",
        Session.leave,
        confirm="Give up your place?",
        decline="Stay",
    ),
    "resign": Command(
        "give up this word",
        Key("play", "ctrl+r", "Resign"),
        lambda s: s.may("resign") and s.view.status != "lobby",
        lambda s: s.game.resign(),
        confirm="Give up this word?",
        decline="Keep playing",
    ),
    "rematch": Command(
        "race again",
        Key("result", "r", "Rematch"),
        lambda s: s.may("rematch") and s.view.settings.mode == "race",
        Session.rematch,
    ),
    "rival": Command(
        "queue for a new rival",
        Key("result", "n", "New rival"),
        lambda s: s.phase == "result" and s.view.quick and s.view.me,
        Session.new_rival,
    ),
    "new": Command(
        "play a new word",
        Key("result", "r,n", "New word"),
        lambda s: s.may("rematch") and s.view.settings.mode != "race",
        Session.rematch,
    ),
    "everyone": Command(
        "how everyone did",
        Key("result", "e", "Everyone"),
        lambda s: s.may("share") and s.view.challenge,
        pages.everyone,
        page="How everyone did",
    ),
    "review": Command(
        "skill and luck, by guess",
        Key("result", "v", "Review"),
        lambda s: s.may("review"),
        pages.review,
        page="Review",
    ),
    "leagues": Command(
        "your leagues' tables",
        Key("result", "g", "Leagues"),
        lambda s: s.daily and s.daily.standings,
        pages.leagues,
        page="Your leagues",
    ),
    "stats": Command(
        "your statistics",
        Key("result", "s", "Stats"),
        lambda s: s.client.player,
        pages.stats,
        page="Statistics",
    ),
    "leaders": Command(
        "the leaderboards",
        Key("result", "l", "Leaders"),
        lambda s: s.info.leaderboards,
        pages.leaders,
        page="Leaderboards",
    ),
}
