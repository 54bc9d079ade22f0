"""The help page."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT
from wordrace_client.terminal.commands.command import Command
from wordrace_client.terminal.commands.game import GAME_COMMANDS
from wordrace_client.terminal.commands.lobby import LOBBY_COMMANDS, MATCH_COMMANDS
from wordrace_client.terminal.drawing.grid import SYMBOLS, Tile, face, grid
from wordrace_client.terminal.drawing.palette import STRONG, Palette

_MARKS = [
    ("W", RIGHT, "is in the right place."),
    ("O", ELSEWHERE, "is in the word, somewhere else."),
    ("N", ABSENT, "is not in the word, or not that many times."),
]


def _keys(phase: str, commands: dict[str, Command] = GAME_COMMANDS) -> str:
    own = (
        command for command in commands.values() if command.key.phase == phase and command.key.keys
    )
    return " · ".join(
        f"{command.key.keys.replace(',', '/').title()}: {command.help}" for command in own
    )


_GUESSING = (
    "Guessing",
    f"Type, paste or click · Space: a blank · Enter: play · Ctrl+U: clear · {_keys('play')}",
)
_IN_A_MATCH = LOBBY_COMMANDS | MATCH_COMMANDS
_GAME_KEYS = [
    _GUESSING,
    ("Lobby", f"{_keys('lobby', LOBBY_COMMANDS)} · C: copy the link"),
    ("Host", _keys("host", LOBBY_COMMANDS)),
    ("Result", f"{_keys('result')} · C: copy the result"),
]
_MATCH_KEYS = [
    _GUESSING,
    ("Otherwise", f"{_keys('lobby', _IN_A_MATCH)} · C: copy"),
    ("Rounds", "Tab: the table, the boards or both · V: review the last one · P: replay it"),
    ("Host", f"H, or Ctrl+O while guessing: all you can do · {_keys('host', _IN_A_MATCH)}"),
]


def help_page(palette: Palette, match: bool, from_home: bool) -> RenderableType:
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
    for row in _MATCH_KEYS if match else _GAME_KEYS:
        keys.add_row(*row)
    way_back = "Resume brings you back" if from_home else "the same command resumes the game"
    after = "you stay in the match, and can come back" if match else way_back
    keys.add_row("Anywhere", f"↑ ↓: scroll · Esc: {'home' if from_home else 'quit'}; {after}")
    return Group(
        "Find the hidden word. After each guess, the tiles tell you more.\n",
        *marks,
        "\nIn a race everybody has the same word. You see your rivals' marks as they play, and"
        " their letters at the end. A bot's marks also wait for the end.\n",
        "Hard mode: keep letters that are in place, and use every letter found.",
        "Ultra mode: every guess must be able to be the answer.\n",
        keys,
    )
