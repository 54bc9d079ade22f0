"""What somebody may do with a game now. Clients offer exactly these, and the rules accept them."""

from wordrace.rules.game import Game

_PLAYING = ("guess", "resign")


def actions(game: Game, player: str | None, revealed: bool = False) -> tuple[str, ...]:
    """The open actions, in a fixed order. `revealed` says whether they may see the word."""
    seat, hosting = game.find(player), player == game.host
    if seat and seat.status == "playing" and game.status == "playing":
        return _PLAYING
    if game.status == "lobby":
        room = len(game.seats) < (game.settings.seats or 0)
        offered = {
            "join": room and not (seat or hosting),
            "ready": seat and not seat.ready,
            "start": hosting and len(game.seats) >= 2,
            "add_bot": hosting and room,
            "kick": hosting and any(other is not seat for other in game.seats),
            "resign": seat or hosting,
        }
    else:
        closed = seat is not None and seat.status != "playing"
        finished = game.status == "finished"
        offered = {
            "resign": seat and not (closed or game.over),
            "rematch": not game.shared_word and (closed or (hosting and finished)),
            "share": closed,
            "review": finished and revealed,
        }
    return tuple([action for action, open in offered.items() if open])
