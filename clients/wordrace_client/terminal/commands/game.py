"""The commands of a single game, and of the queue for one."""

from wordrace_client.terminal.commands import pages
from wordrace_client.terminal.commands.command import Command, Key
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import wording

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
    "resign": Command(
        "give up this word",
        Key("play", "ctrl+r", "Resign"),
        lambda s: s.may("resign") and s.view.status != "lobby",
        lambda s: s.game.resign(),
        confirm="Give up this word?",
        decline="Keep playing",
        stakes=lambda s: wording.stakes(s.view),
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
    "next": Command(
        "play your next word",
        Key("result", "enter,n", "Next word"),
        lambda s: s.words_left and s.view.over,
        Session.next_word,
    ),
    "summary": Command(
        "your words so far",
        Key("result", "e", "Summary"),
        lambda s: s.homework and s.view.over,
        pages.everyone,
        page="Your homework",
    ),
    "everyone": Command(
        "how everyone did",
        Key("result", "e", "Everyone"),
        lambda s: s.may("share") and s.view.challenge and not s.homework,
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
    "link": Command(
        "share with the puzzle's link, or without",
        Key("result", "k", "Link"),
        lambda s: s.daily and s.may("share"),
        sharing.toggle_link,
    ),
    "stats": Command(
        "your statistics",
        Key("result", "s", "Stats"),
        lambda s: s.client.player and not s.in_match,
        pages.stats,
        page="Statistics",
    ),
    "leaders": Command(
        "the leaderboards",
        Key("result", "l", "Leaders"),
        lambda s: s.info.leaderboards and not s.in_match,
        pages.leaders,
        page="Leaderboards",
    ),
}
