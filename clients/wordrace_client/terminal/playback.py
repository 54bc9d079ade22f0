"""A finished game as it stood at each moment."""

from msgspec.structs import replace

from wordrace.protocol import PlayerView, View

VERIFIED = "Verified: every mark is right, and the word matches the commitment."


def moments(game: View) -> list[int]:
    """When each row was played, in ms from the start."""
    return sorted({row.ms for player in game.players for row in player.rows})


def at_moment(game: View, ms: int) -> View:
    """The game with the rows played up to `ms`. After the last, it is the result."""
    if all(row.ms <= ms for player in game.players for row in player.rows):
        return game
    players = [_board_at(player, ms, game.settings.max_guesses) for player in game.players]
    return replace(game, status="playing", players=players, winner=None, answer=None, salt=None)


def _board_at(player: PlayerView, ms: int, max_guesses: int) -> PlayerView:
    rows = [row for row in player.rows if row.ms <= ms]
    # A replay does not say when somebody resigned, so that shows only at the end.
    closed = len(rows) == len(player.rows) and (
        player.status == "solved" or len(rows) == max_guesses
    )
    status = player.status if closed else "playing"
    return replace(player, rows=rows, status=status, place=None, online=True)
