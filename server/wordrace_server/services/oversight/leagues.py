"""The leagues of a server, as its host sees them."""

from collections.abc import Collection

from msgspec import Struct

from wordrace_server.services.codes import read_code
from wordrace_server.store.commits import Store
from wordrace_server.store.records import LEAGUE, PLAYER, StoredLeague


class ListedLeague(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    name_locked: bool
    members: int
    owner: str
    owner_id: str


async def all_leagues(store: Store) -> list[ListedLeague]:
    """The largest first."""
    leagues: list[ListedLeague] = []
    async for batch in store.read_all(LEAGUE):
        leagues += await _listed(store, batch.values())
    return sorted(leagues, key=lambda league: (-league.members, league.name, league.id))


async def find_league(store: Store, typed: str) -> ListedLeague | None:
    id = read_code(typed)
    stored = await store.read(LEAGUE, id) if id else None
    return next(iter(await _listed(store, [stored])), None) if stored else None


async def _listed(store: Store, stored: Collection[StoredLeague]) -> list[ListedLeague]:
    """A league's record may still name players who have expired."""
    players = await store.read_each(PLAYER, {id for one in stored for id in one.league.members})
    return [
        ListedLeague(
            id=league.id,
            name=league.name,
            name_locked=league.name_locked,
            members=len(members),
            owner=members[0].name,
            owner_id=members[0].id,
        )
        for league in (one.league for one in stored)
        if (members := [players[id] for id in league.members if id in players])
    ]
