"""A game's one rematch, and how the two keep in step."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from wordrace.refusals import BadRequest, BoardClosed, NotFinished, NotStarted
from wordrace.rules.game import Game, RematchStatus, Seat, Secret, Sequel, private_list
from wordrace.rules.lobby import new_game
from wordrace.rules.names import DELETED
from wordrace.rules.ranking import running_score
from wordrace.rules.timing import advance, closed


def offers_rematch(game: Game, player: str | None) -> bool:
    """To a player whose board is closed. After the finish, to the host and those who had gone."""
    if game.shared_word or game.match or game.status == "cancelled":
        return False
    if not (game.rematch or game.list_owner in (None, player) or game.roster.has(game.list_owner)):
        return False
    if seat := game.find(player):
        return seat.status != "playing"
    return game.status == "finished" and (player == game.host or player in game.roster.away)


def check_rematch(game: Game, player: str) -> None:
    """Raise the reason why a player cannot ask for a rematch, if there is one."""
    if player != game.host and player not in game.roster.away:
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
    if (seat.status if (seat := game.find(player)) else game.status) in ("countdown", "playing"):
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
    engaged: Collection[str] = (),
) -> tuple[Game, Game | None]:
    """This game pointing at its rematch, and the rematch, or None if it already had one.

    `names` has the present name of each player who still exists. Those who have gone get no seat,
    and nor do residents that are `engaged` elsewhere.
    """
    check_rematch(game, player)
    if game.rematch:
        return game, None
    before, fresh = game.roster, new_game(id, game.settings, secret, Seat("", ""), now)
    deleted = [id for id in before.named if names is not None and id not in names]
    gone = (*before.overdue(now), *(id for id in deleted if id in before.ids))
    missing = [id for id in gone if id != player]
    seats = [seat.recast(Seat, fresh.status != "lobby") for seat in before.members]
    seats = [seat for seat in seats if seat.id not in engaged]
    host = player if game.host in missing or before.vacant else game.host
    # A host without a seat leaves no seat empty.
    unseated = () if game.find(game.host) else (game.host,)
    roster = replace(
        before,
        host=host,
        stands_in_for=None if before.real_host in (host, *deleted) else before.real_host,
        members=(*seats,),
        vacant=False,
        absent={id: at for id, at in before.absent.items() if id != player and id not in missing},
        away=(),
    ).without([id for id in missing if id not in unseated])
    for renamed, name in (dict.fromkeys(deleted, DELETED) | {**(names or {})}).items():
        roster = roster.rename(renamed, name)
    # Without its owner, rematches would go through a private list word by word.
    if game.list_owner not in (None, *roster.ids):
        raise private_list()
    following = replace(
        fresh,
        list_owner=game.list_owner,
        dictionary_hash=game.dictionary_hash,
        roster=roster,
        round=game.round + 1,
        score=running_score(game),
        previous=game.id if fresh.status == "lobby" else None,
        playing_on=open_boards(game),
    )
    return with_sequel(replace(game, rematch=id), following), following


def with_sequel(game: Game, following: Game) -> Game:
    """A game that tells its viewers how its rematch stands."""
    status: RematchStatus = (
        following.status if following.status in ("lobby", "cancelled") else "begun"
    )
    sequel = Sequel(status, tuple([seat.id for seat in following.seats]))
    return game if sequel == game.sequel else replace(game, version=game.version + 1, sequel=sequel)


def open_boards(game: Game) -> tuple[str, ...]:
    """Those who are still playing, without house bots."""
    return tuple([s.id for s in game.seats if s.status == "playing" and not s.house])


def wait_for(following: Game, game: Game, now: int) -> Game:
    """Keep a rematch's lobby in step with the round before it.

    Nobody is late for it while they are at their board there. Their wait begins when that closes.
    """
    if following.status != "lobby":
        return following
    roster, playing = following.roster, open_boards(game)
    absent = roster.absent | {
        id: game.roster.absent.get(
            id, roster.wait + ((game.ends_at or now) if id in playing else now)
        )
        for id in following.playing_on
        if id in roster.absent
    }
    if (playing, absent) == (following.playing_on, roster.absent):
        return following
    away = tuple([id for id in roster.away if absent[id] <= now])
    roster = replace(roster, absent=absent, away=away)
    return replace(following, version=following.version + 1, playing_on=playing, roster=roster)


def follow(game: Game, following: Game, now: int) -> Game:
    """Keep a game in step with its rematch.

    When that begins, this one ends if every open board's player has moved on, or is away.
    """
    game = with_sequel(advance(game, now), following)
    if following.starts_at is None:
        return game
    done = {seat.id for seat in following.seats if not seat.house}.union(game.roster.overdue(now))
    waiting = any(seat.status == "playing" and seat.id not in done for seat in game.seats)
    return game if waiting else closed(game, now)


def carry_score(following: Game, game: Game) -> Game:
    """Correct a rematch that was made before `game` had its winner."""
    score = running_score(game)
    if score == following.score:
        return following
    return replace(following, version=following.version + 1, score=score)
