"""One player for each identity that the host's proxy has signed in.

A `Person` names the identity's player, and that player's `identity` confirms it. A new player is
made beside the person, in one commit. An older player is in another partition, so the person names
them first, and whichever request finds that unconfirmed does the rest.
"""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace.refusals import Unauthorized
from wordrace.rules.names import fitted_name
from wordrace_server.services.codes import code_beside, digest
from wordrace_server.services.limits import Limits
from wordrace_server.services.players.accounts import ID_LENGTH, Players
from wordrace_server.services.players.deletion import Deletion
from wordrace_server.services.players.succession import Succession
from wordrace_server.services.series import DayId, read_day, write_day
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    PERSON,
    PLAYER,
    Person,
    StoredDay,
    StoredPlayer,
)

#: The longest that an email address can be.
_MAX_IDENTITY_BYTES = 320
#: For this long, a player who was made for an identity can give way to an older one.
_FRESH_MS = 7 * 24 * 3600 * 1000


def read_identity(said: bytes) -> str | None:
    """A comma is how a proxy may join repeated headers, of which one could be the visitor's."""
    if b"," in said or len(said) > _MAX_IDENTITY_BYTES:
        return None
    return said.strip().lower().decode(errors="backslashreplace") or None


@dataclass
class Persons:
    _store: Store
    _limits: Limits
    _players: Players
    _deletion: Deletion
    _succession: Succession

    async def player_of(
        self, identity: str, address: str, offered: StoredPlayer | None = None
    ) -> StoredPlayer:
        """The identity's player: the one that it has, or the `offered` one, or a new one."""
        id = digest(identity)
        while True:
            person = await self._admitted(identity)
            player = await self._store.read(PLAYER, person.player) if person.player else None
            if person.joining:
                await self._finish_joining(identity, person)
            elif player and player.deleted_at:
                await self._deletion.finish(player.id)  # it notes the dailies that were spent
            elif offered and await self._takes_the_place(offered, person, player):
                joining = replace(person, joining=offered.id)
                if await self._store.update(partial(_swap, id, person, joining)):
                    offered = None
            elif player:
                return player
            else:
                await self._store.update(partial(self._create, identity, person, address))

    async def check_admitted(self, identity: str) -> None:
        await self._admitted(identity)

    async def remove(self, identity: str) -> list[StoredPlayer]:
        """Bar the identity, and delete its player and its bots, whom this returns."""
        await self._bar(identity, True)
        id = digest(identity)
        theirs = [
            player
            for player in await self._players.everyone()
            if player.identity == identity or player.made_by == id
        ]
        for player in theirs:
            await self._deletion.delete(player.id)
        return theirs

    async def knows(self, identity: str) -> bool:
        return await self._store.read(PERSON, digest(identity)) is not None

    async def readmit(self, identity: str) -> None:
        await self._bar(identity, False)

    async def _bar(self, identity: str, barred: bool) -> None:
        id = digest(identity)

        async def decide(change: Change) -> None:
            person = await change.read(PERSON, id) or Person()
            change.put(PERSON, id, replace(person, barred=barred))

        await self._store.update(decide)

    async def _admitted(self, identity: str) -> Person:
        person = await self._store.read(PERSON, digest(identity)) or Person()
        if person.barred:
            raise Unauthorized("The host has removed you from this server", reason="barred")
        return person

    async def _create(self, identity: str, person: Person, address: str, change: Change) -> None:
        id = code_beside(key := digest(identity), ID_LENGTH)
        if await _swap(key, person, replace(person, player=id, made_at=change.now), change):
            await self._limits.new_player(address)
            name = fitted_name(identity.partition("@")[0])
            await self._assign(change, self._players.new(id, name, change.now), identity, person)

    async def _takes_the_place(
        self, offered: StoredPlayer, person: Person, player: StoredPlayer | None
    ) -> bool:
        if offered.bot or offered.identity:
            return False
        if player is None:
            return True
        if person.made_at is None or self._store.now() - person.made_at > _FRESH_MS:
            return False
        return await self._succession.is_a_gain(player.id, offered.id)

    async def _finish_joining(self, identity: str, person: Person) -> None:
        """Each step is safe to repeat. The player can begin no daily until they are confirmed."""
        assert person.joining
        id, older = digest(identity), person.joining

        async def confirm(change: Change) -> bool:
            player = await change.read(PLAYER, older)
            if player is None or player.deleted_at:
                return False
            if player.identity is None:
                await self._assign(change, player, identity, await self._admitted(identity))
            return player.identity in (None, identity)

        async def close(change: Change) -> None:
            if (now := await change.read(PERSON, id)) and now.joining == older:
                player = older if confirmed else None
                change.put(PERSON, id, replace(now, player=player, joining=None, made_at=None))

        if person.player:
            await self._succession.hand_over(person.player, older)
        confirmed = await self._store.update(confirm)
        await self._store.update(close)

    async def _assign(
        self, change: Change, player: StoredPlayer, identity: str, person: Person
    ) -> None:
        """An earlier player's locked name is theirs, and a daily that was begun is practice."""
        if name := person.locked_name:
            player = replace(player, name=name, name_locked=True, renamed_at=change.now)
        change.put(PLAYER, player.id, replace(player, identity=identity))
        for day in map(DayId._make, person.spent):
            if await read_day(self._store, player.id, day) is None:
                write_day(change, player.id, day, StoredDay(practice=True))


async def _swap(id: str, was: Person, person: Person, change: Change) -> bool:
    if unchanged := (await change.read(PERSON, id) or Person()) == was:
        change.put(PERSON, id, person)
    return unchanged
