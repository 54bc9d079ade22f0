"""A finished game as it stood at each moment."""

from msgspec.structs import replace

from wordrace.protocol import PlayerView, View

VERIFIED = "Verified: every mark is right, and the word matches the commitment."


def moments(game: View) -> list[int]:
    """When each row was played, in ms from the start."""
    return sorted({row.ms or 0 for player in game.players for row in player.rows})


def at_moment(game: View, ms: int) -> View:
    """The game with the rows played up to `ms`. After the last, it is the result."""
    if all((row.ms or 0) <= ms for player in game.players for row in player.rows):
        return game
    players = [_board_at(player, ms) for player in game.players]
    return replace(
        game,
        status="playing",
        players=players,
        winner=None,
        outcome=None,
        answer=None,
        answer_spelling=None,
    )


def _board_at(player: PlayerView, ms: int) -> PlayerView:
    rows = [row for row in player.rows if (row.ms or 0) <= ms]
    # A replay does not say when somebody resigned or ran out of time, so that shows at the end.
    if rows != player.rows or not (player.status == "solved" or player.out_of == "guesses"):
        player = replace(player, rows=rows, status="playing", out_of=None)
    return replace(player, place=None, online=True)
