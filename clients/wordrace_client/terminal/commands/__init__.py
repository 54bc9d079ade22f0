"""What a player may do besides guessing. Both modes offer exactly these, and explain them."""

from wordrace_client.terminal.commands.game import GAME_COMMANDS
from wordrace_client.terminal.commands.lobby import LOBBY_COMMANDS, MATCH_COMMANDS
from wordrace_client.terminal.session import Session

#: By the name that the line mode takes after a slash.
COMMANDS = LOBBY_COMMANDS | MATCH_COMMANDS | GAME_COMMANDS


def open_commands(session: Session) -> list[str]:
    return [name for name, command in COMMANDS.items() if command.is_open(session)]


def closing_page(session: Session) -> str | None:
    """The command whose page a challenge or homework ends with, once it has ended."""
    names = ("everyone", "summary")
    found = next((name for name in names if COMMANDS[name].is_open(session)), None)
    return None if session.words_left else found
