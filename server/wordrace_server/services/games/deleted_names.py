"""Takes the names of deleted players out of games.

A deletion reaches the games that are still being played, through the player's list of them. No
list has every game that is over, so those are checked against the players whenever they are read.
"""

from collections.abc import Collection, Container, Iterable

from msgspec.structs import replace

from wordrace.rules import Game
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PLAYER

DELETED = "Deleted player"


def without_names(game: Game, players: Container[str]) -> Game:
    seats = tuple([replace(s, name=DELETED) if s.id in players else s for s in game.seats])
    return game if seats == game.seats else replace(game, version=game.version + 1, seats=seats)


async def deleted(store: Store, players: Collection[str]) -> set[str]:
    """In one round trip."""
    return set(players).difference(await store.existing(PLAYER, players)) if players else set()


async def checked(store: Store, games: Iterable[Game]) -> list[Game]:
    games = list(games)
    named = {s.id for game in games for s in game.seats if not s.house and s.name != DELETED}
    gone = await deleted(store, named)
    return [without_names(game, gone) for game in games]
