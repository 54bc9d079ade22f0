"""What a player may do besides guessing. Both modes offer exactly these, and explain them."""

from wordrace_client.terminal.moves.game import GAME_MOVES
from wordrace_client.terminal.moves.match import MATCH_MOVES
from wordrace_client.terminal.moves.move import Move
from wordrace_client.terminal.sitting import Sitting

__all__ = ["GAME_MOVES", "MATCH_MOVES", "Move", "moves_of", "open_moves"]


def moves_of(sitting: Sitting) -> dict[str, Move]:
    """By the name that the line mode takes after a slash."""
    return MATCH_MOVES if sitting.in_match else GAME_MOVES


def open_moves(sitting: Sitting) -> list[str]:
    return [name for name, move in moves_of(sitting).items() if move.is_open(sitting)]
