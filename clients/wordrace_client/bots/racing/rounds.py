"""A bot in a match: ready for every round, and watching once it is out."""

from collections.abc import Awaitable, Callable
from functools import partial

from wordrace.protocol import MatchView
from wordrace.rules import ordinal
from wordrace_client.game import Game
from wordrace_client.match import Match


async def play_match(
    match: Match,
    play: Callable[[Game, bool], Awaitable[object]],
    may_go_on: Callable[[], bool],
    say: Callable[[str], None],
) -> None:
    """`play` gets each round that the bot has a seat in, and whether only bots are in it."""
    say(f"Joined the match {match.id}.")
    async for game in match.rounds(ready=True):
        if not game.view.me:
            say(f"Watching round {game.view.round}.")
            continue
        await play(game, all(row.bot or row.away or row.out for row in match.view.standings))
        view = await match.wait_for(partial(_has_counted, game.view.round))
        if view.over or view.kicked:
            break
        say(f"After round {game.view.round}, {_place(view)}")
        if not may_go_on():
            await match.resign()
            return
    if match.view.kicked:
        say("The host has removed this bot from the match.")
    elif match.view.status == "cancelled":
        say("The match was cancelled.")
    else:
        say(f"The match is over, and {_place(match.view)}")


def _has_counted(round: int, view: MatchView) -> bool:
    return view.round > round or view.status != "playing"


def _place(view: MatchView) -> str:
    if (me := view.me) is None:
        return "this bot has left it."
    joint = "joint " * (sum(row.place == me.place for row in view.standings) > 1)
    place = f"{joint}{ordinal(me.place)} of {len(view.standings)}"
    if view.scoring == "knockout":
        return f"this bot is {'out, in ' * me.out}{place}."
    return f"this bot is {place} with {me.points:,} point{'s' * (me.points != 1)}."
