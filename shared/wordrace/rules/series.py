"""The one next game."""

from collections.abc import Mapping

from msgspec.structs import replace

from wordrace.refusals import BadRequest, BoardClosed, NotFinished, NotStarted
from wordrace.rules.absence import overdue
from wordrace.rules.game import Game, Seat, Secret
from wordrace.rules.lobby import new_game
from wordrace.rules.ranking import running_score
from wordrace.rules.timing import advance, closed

_GONE_KEPT = 100


def offers_rematch(game: Game, player: str | None) -> bool:
    """To a player whose board is closed. After the finish, to the host and those who had gone."""
    if game.shared_word or game.match or game.status == "cancelled":
        return False
    if seat := game.find(player):
        return seat.status != "playing"
    return game.status == "finished" and (player == game.host or player in game.gone)


def check_rematch(game: Game, player: str) -> None:
    """Raise the reason why a player cannot ask for a rematch, if there is one."""
    if player != game.host and player not in game.gone:
        game.seat(player)
    if game.shared_word:
        raise BadRequest("A daily puzzle or a challenge has no rematch", reason="no_rematch")
    if game.match:
        raise BadRequest(
            "This is a round of a match, which goes on at its own link", reason="round_no_rematch"
        )
    if game.status == "cancelled":
        raise BoardClosed("This race was cancelled", reason="cancelled")
    if game.status == "lobby":
        raise NotStarted("The race has not started yet", reason="not_started")
    if not offers_rematch(game, player):
        raise NotFinished(
            "Finish this game before you ask for a rematch", reason="rematch_too_soon"
        )


def rematch(
    game: Game,
    player: str,
    id: str,
    secret: Secret,
    now: int,
    names: Mapping[str, str] | None = None,
) -> tuple[Game, Game | None]:
    """This game pointing at its rematch, and the rematch, or None if it already had one.

    `names` has the present name of each player who still exists. Those who have gone get no seat.
    """
    check_rematch(game, player)
    if game.rematch:
        return game, None
    deleted = [id for id in game.members if names is not None and id not in names]
    missing = dict.fromkeys((*game.gone, *overdue(game.absent, now), *deleted))
    # A host without a seat leaves no seat empty.
    gone = [id for id in missing if id != player and (id != game.host or game.find(id))]
    fresh = new_game(id, game.settings, secret, Seat(game.host, ""), now, game.dictionary_hash)
    seats = tuple(
        Seat(
            seat.id,
            (names or {}).get(seat.id, seat.name),
            seat.bot,
            ready=bool(seat.house) or fresh.status != "lobby",
            house=seat.house,
            pace=seat.pace,
        )
        for seat in game.seats
        if seat.id not in gone
    )
    following = replace(
        fresh,
        host=player if game.host in missing else game.host,
        seats=seats,
        round=game.round + 1,
        score=running_score(game),
        previous=None if game.over else game.id,
        playing_on=open_boards(game),
        absent={id: at for id, at in game.absent.items() if id not in missing and id != player},
        gone=tuple(gone[-_GONE_KEPT:]),
        barred=game.barred,
    )
    return replace(game, version=game.version + 1, rematch=id), following


def open_boards(game: Game) -> tuple[str, ...]:
    """Those who are still playing, without house bots."""
    return tuple([s.id for s in game.seats if s.status == "playing" and not s.house])


def wait_for(following: Game, game: Game, now: int, wait: int) -> Game:
    """Keep a rematch's lobby in step with the round before it.

    Nobody is late for it while they are at their board there. Their `wait` begins when that closes.
    """
    if following.status != "lobby":
        return following
    playing = open_boards(game)
    absent = following.absent | {
        id: game.absent.get(id, wait + ((game.ends_at or now) if id in playing else now))
        for id in following.playing_on
        if id in following.absent
    }
    if (playing, absent) == (following.playing_on, following.absent):
        return following
    gone = tuple([id for id in following.gone if absent.get(id, now) <= now])
    version = following.version + 1
    return replace(following, version=version, playing_on=playing, absent=absent, gone=gone)


def leave_behind(game: Game, following: Game, now: int) -> Game:
    """Its rematch has begun. It ends if every open board's player has moved on, or has gone."""
    game = advance(game, now)
    done = {seat.id for seat in following.seats if not seat.house}.union(overdue(game.absent, now))
    waiting = any(seat.status == "playing" and seat.id not in done for seat in game.seats)
    return game if waiting else closed(game, now)


def carry_score(following: Game, game: Game) -> Game:
    """Correct a rematch that was made before `game` had its winner."""
    score = running_score(game)
    if score == following.score:
        return following
    return replace(following, version=following.version + 1, score=score)
