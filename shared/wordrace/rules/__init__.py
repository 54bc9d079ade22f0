"""The rule book: pure functions on frozen values, which raise `wordrace.refusals`.

The names exported here are public; the modules behind them are internal.
"""

from wordrace.english import ordinal
from wordrace.rules.days import puzzle_at, puzzle_date, puzzle_number, puzzle_opens_at, streaks
from wordrace.rules.difficulty import Difficulty, broken_rule
from wordrace.rules.game import Game, Row, Seat, Secret, commitment
from wordrace.rules.languages import LANGUAGES, spelling_of
from wordrace.rules.lobby import (
    add_house_bot,
    attend,
    join,
    kick,
    new_game,
    ready,
    start,
)
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT, Clue, keyboard, score
from wordrace.rules.names import clean_name, clean_title
from wordrace.rules.outcome import Outcome, out_of, outcome
from wordrace.rules.play import actions, check_word, guess, resign
from wordrace.rules.ranking import Standings, running_score, standings
from wordrace.rules.rematches import carry_score, check_rematch, rematch
from wordrace.rules.settings import Options, Settings, resolve
from wordrace.rules.sharing import share_text, win_message
from wordrace.rules.spelling import Spelling, normalize, tiles, upper
from wordrace.rules.timing import advance, closed, due_at, house_bots_due
from wordrace.text import printable

__all__ = [
    "ABSENT",
    "ELSEWHERE",
    "LANGUAGES",
    "RIGHT",
    "Clue",
    "Difficulty",
    "Game",
    "Options",
    "Outcome",
    "Row",
    "Seat",
    "Secret",
    "Settings",
    "Spelling",
    "Standings",
    "actions",
    "add_house_bot",
    "advance",
    "attend",
    "broken_rule",
    "carry_score",
    "check_rematch",
    "check_word",
    "clean_name",
    "clean_title",
    "closed",
    "commitment",
    "due_at",
    "guess",
    "house_bots_due",
    "join",
    "keyboard",
    "kick",
    "new_game",
    "normalize",
    "ordinal",
    "out_of",
    "outcome",
    "printable",
    "puzzle_at",
    "puzzle_date",
    "puzzle_number",
    "puzzle_opens_at",
    "ready",
    "rematch",
    "resign",
    "resolve",
    "running_score",
    "score",
    "share_text",
    "spelling_of",
    "standings",
    "start",
    "streaks",
    "tiles",
    "upper",
    "win_message",
]
