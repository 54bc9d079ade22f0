"""The help page."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordrace.rules import ABSENT, ELSEWHERE, RIGHT
from wordrace_client.terminal.drawing.grid import SYMBOLS, Tile, face, grid
from wordrace_client.terminal.drawing.palette import STRONG, Palette

_MARKS = [
    ("w", RIGHT, "is in the right place."),
    ("o", ELSEWHERE, "is in the word, somewhere else."),
    ("n", ABSENT, "is not in the word, or not that many times."),
]
_KEYS = [
    ("Guessing", "Type, paste or click. Enter plays, Ctrl+U clears, Ctrl+R resigns."),
    ("Lobby", "Enter ready, C copy the link, L leave."),
    ("", "The host: S start now, B add a bot, K remove a player."),
    ("Result", "R rematch, C copy the result, V review, S statistics,"),
    ("", "L leaderboards, E everyone's tries at a challenge."),
    ("Anywhere", "↑ ↓ scroll. Esc quits; the same command resumes the game."),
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
    keys.add_column(style=STRONG)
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
