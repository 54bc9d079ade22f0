"""Views from a replay file or a server that gives no `actions` and no `outcome`."""

from msgspec.structs import replace

from wordrace.protocol.game_view import View
from wordrace.rules import Game, Row, Seat, Secret, Standings, actions, out_of, outcome
from wordrace.rules.roster import Roster

__all__ = ["completed"]


def completed(view: View, viewer: str | None = None) -> View:
    """The view with `actions`, `outcome` and each `out_of`. A whole view comes back as it is.

    `viewer` matters only for a host without a seat, whom the view itself does not name.
    """
    if view.actions or view.outcome:
        return view
    game, viewer = shown_game(view), view.you or viewer
    places = {player.id: player.place for player in view.players if player.place}
    return replace(
        view,
        answer_spelling=view.answer_spelling or view.answer,
        actions=actions(game, viewer, view.answer is not None),
        outcome=outcome(game, Standings(places, view.winner), view.you),
        players=[
            replace(player, out_of=out_of(game, seat))
            for player, seat in zip(view.players, game.seats, strict=True)
        ],
    )


def shown_game(view: View) -> Game:
    """As much of a game as its view shows. Whatever is hidden is empty."""
    seats = (
        replace(
            Seat(player.id, player.name, player.bot, player.ready),
            status=player.status,
            rows=tuple(Row(row.word or "", row.marks or "", row.ms or 0) for row in player.rows),
        )
        for player in view.players
    )
    game = Game(
        id=view.id,
        version=view.version,
        status="finished",
        settings=view.settings,
        secret=Secret(view.answer or "", view.salt or ""),
        commitment=view.commitment,
        dictionary_hash=view.dictionary_hash,
        roster=Roster(view.host, (*seats,)),
        active_at=view.now,
        challenge=view.challenge,
        rated=view.rated,
        match=view.match,
    )
    return replace(game, status=view.status)
