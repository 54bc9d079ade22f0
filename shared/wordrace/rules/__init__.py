"""The rule book: pure functions on frozen values, which raise `wordrace.refusals`.

The names exported here are public; the modules behind them are internal.
"""

from wordrace.rules.game import Row, Seat, Secret
from wordrace.rules.lobby import new_game
from wordrace.rules.marks import score
from wordrace.rules.play import guess
from wordrace.rules.settings import Options, Settings, resolve
from wordrace.rules.spelling import tiles
from wordrace.rules.timing import advance

__all__ = [
    "Options",
    "Row",
    "Seat",
    "Secret",
    "Settings",
    "advance",
    "guess",
    "new_game",
    "resolve",
    "score",
    "tiles",
]
