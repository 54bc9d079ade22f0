"""What a player may do now besides guessing. Both modes offer exactly these."""

from typing import Literal, get_args

from wordrace.protocol import View

Move = Literal[
    "accept",
    "meet_bots",
    "ready",
    "start",
    "add_bot",
    "kick",
    "leave",
    "resign",
    "rematch",
    "again",
    "everyone",
    "share",
    "review",
    "stats",
    "leaders",
]
MOVES: tuple[Move, ...] = get_args(Move)


def open_moves(view: View | None, player: str | None, leaderboards: bool) -> set[Move]:
    """`player` is None for a spectator without an identity."""
    offered: dict[Move, object] = {"stats": player, "leaders": leaderboards}
    if view is not None:
        me, hosting, lobby = view.me, view.host == player, view.status == "lobby"
        finished, mode = view.status == "finished", view.settings.mode
        closed = me is not None and me.status != "playing"
        offered |= {
            "ready": lobby and me and not me.ready,
            "start": lobby and hosting and view.player_count >= 2,
            "add_bot": lobby and hosting and view.player_count < (view.settings.seats or 0),
            "kick": lobby and hosting and view.rivals,
            "leave": lobby and (me or hosting),
            "resign": me and not (lobby or closed or view.over),
            "rematch": mode == "race" and (closed or (hosting and finished)),
            "again": mode == "solo" and closed and not view.challenge,
            "everyone": view.challenge and closed,
            "share": closed,
            "review": finished and view.answer,
        }
    return {move for move, possible in offered.items() if possible}
