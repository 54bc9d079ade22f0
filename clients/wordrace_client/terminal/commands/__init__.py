"""What a player may do besides guessing. Both modes offer exactly these, and explain them."""

from wordrace_client.terminal.commands.command import Command
from wordrace_client.terminal.commands.game import GAME_COMMANDS
from wordrace_client.terminal.commands.match import MATCH_COMMANDS
from wordrace_client.terminal.session import Session

__all__ = ["GAME_COMMANDS", "MATCH_COMMANDS", "Command", "commands_of", "open_commands"]


def commands_of(session: Session) -> dict[str, Command]:
    """By the name that the line mode takes after a slash."""
    return MATCH_COMMANDS if session.in_match else GAME_COMMANDS


def open_commands(session: Session) -> list[str]:
    return [name for name, command in commands_of(session).items() if command.is_open(session)]
