"""The help page."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordrace.rules import ABSENT, ELSEWHERE, RIGHT
from wordrace_client.terminal.drawing.grid import SYMBOLS, Tile, face, grid
from wordrace_client.terminal.drawing.palette import STRONG, Palette
from wordrace_client.terminal.moves import MOVES

_MARKS = [
    ("w", RIGHT, "is in the right place."),
    ("o", ELSEWHERE, "is in the word, somewhere else."),
    ("n", ABSENT, "is not in the word, or not that many times."),
]


def _keys(phase: str) -> str:
    moves = (move for move in MOVES.values() if move.key.phase == phase)
    return " · ".join(f"{move.key.keys.replace(',', '/').title()}: {move.help}" for move in moves)


_KEYS = [
    ("Guessing", f"Type, paste or click · Enter: play · Ctrl+U: clear · {_keys('play')}"),
    ("Lobby", f"{_keys('lobby')} · C: copy the link"),
    ("Result", f"{_keys('result')} · C: copy the result"),
    ("Anywhere", "↑ ↓: scroll · Esc: quit; the same command resumes the game"),
]


def help_page(palette: Palette) -> RenderableType:
    marks = [
        Text(" ").join(
            [
                Text(" "),
                *grid([[Tile(mark=mark)]], SYMBOLS, palette),
                face(letter, mark, 1, palette),
                Text(says),
            ]
        )
        for letter, mark, says in _MARKS
    ]
    keys = Table.grid(padding=(0, 1))
    keys.add_column(style=STRONG, no_wrap=True)
    for row in _KEYS:
        keys.add_row(*row)
    return Group(
        "Find the hidden word. After each guess, the tiles tell you more.\n",
        *marks,
        "\nIn a race everybody has the same word. You see your rivals' marks as they play, and"
        " their letters at the end.\n",
        "Hard mode: keep letters that are in place, and use every letter found.",
        "Ultra mode: every guess must be able to be the answer.\n",
        keys,
    )
