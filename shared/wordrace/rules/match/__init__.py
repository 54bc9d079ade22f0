"""The rules of a match: one link, a roster, and rounds that are ordinary races.

As with a game, each command is a pure function, and one that changes nothing returns the match that
it was given. Call `advance` before a command and after it. Then, while a round is `playing`,
`steer` its game and `count` it once it is over. Otherwise `begin` a round if one `is_due`.

The names exported here are public; the modules behind them are internal.
"""

from wordrace.rules.match.actions import actions
from wordrace.rules.match.entry import add_house_bot, join, kick, leave, ready, rename
from wordrace.rules.match.hosting import change, end, end_round, new_match, next_round
from wordrace.rules.match.rounds import begin, concerns_round, count, next_word, steer, with_kicks
from wordrace.rules.match.scoring import knocked_out, places_to_stay, ranked
from wordrace.rules.match.state import Entrant, HostWords, Match, Placing, Played, Scoring
from wordrace.rules.match.timing import advance, attend, due_at, is_due, waiting_for

__all__ = [
    "Entrant",
    "HostWords",
    "Match",
    "Placing",
    "Played",
    "Scoring",
    "actions",
    "add_house_bot",
    "advance",
    "attend",
    "begin",
    "change",
    "concerns_round",
    "count",
    "due_at",
    "end",
    "end_round",
    "is_due",
    "join",
    "kick",
    "knocked_out",
    "leave",
    "new_match",
    "next_round",
    "next_word",
    "places_to_stay",
    "ranked",
    "ready",
    "rename",
    "steer",
    "waiting_for",
    "with_kicks",
]
