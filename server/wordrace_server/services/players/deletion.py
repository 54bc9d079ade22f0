"""Deleting a player. Every step is safe to repeat, so any node can finish what another began."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec.structs import replace

from wordrace.rules.names import DELETED
from wordrace_server.services.challenges.pupils import Pupils
from wordrace_server.services.codes import digest
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.names import Names
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.leagues.rosters import Rosters
from wordrace_server.services.matches.memberships import Memberships
from wordrace_server.services.results.counting import Results
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.series import all_days
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PERSON, PLAYER, Person


@dataclass
class Deletion:
    _store: Store
    _games: Games
    _open_games: OpenGames
    _memberships: Memberships
    _pupils: Pupils
    _rosters: Rosters
    _results: Results
    _ratings: Ratings
    _names: Names
    _migrate: Callable[[], Awaitable[None]]

    async def delete(self, player: str) -> None:
        await self.begin(player)
        await self.finish(player)

    async def begin(self, player: str) -> None:
        """This commit signs them out and sets a timer, so that it is sure to be finished."""

        async def begin(change: Change) -> None:
            if (stored := await change.read(PLAYER, player)) and not stored.deleted_at:
                nobody = replace(stored, name=DELETED, tokens=(), recovery=None, transfer=None)
                change.put(PLAYER, player, replace(nobody, deleted_at=change.now))

        await self._migrate()
        await self._note_locked_name(player)
        await self._store.update(begin)

    async def finish(self, player: str) -> None:
        await self._rosters.leave_all(player)
        await self._memberships.leave_all(player, DELETED)
        await self._pupils.rename_everywhere(player, DELETED)
        uncounted = [game.id for game in await self._open_games.uncounted(player)]
        await self._names.in_games(player, DELETED)
        await self._games.amend(uncounted, await self._ratings.parting(player))
        await self._games.resign_all(player, uncounted)
        await self._results.settle(player)
        await self._note_spent_dailies(player)
        await self._store.remove(PLAYER, player)

    async def _note_locked_name(self, id: str) -> None:
        """So that their identity's next player cannot choose another."""
        player = await self._store.read(PLAYER, id)
        if player and player.identity and not player.deleted_at:
            name = player.name if player.name_locked else None
            await self._note(player.identity, lambda person: replace(person, locked_name=name))

    async def _note_spent_dailies(self, id: str) -> None:
        """So that their identity's next player has no second try."""
        player = await self._store.read(PLAYER, id)
        if not (player and player.identity):
            return
        days = await all_days(self._store, id)

        def with_spent(person: Person) -> Person:
            begun = dict.fromkeys([*person.spent, *days])
            latest = max((number for _, number in begun), default=0)
            spent = tuple((series, number) for series, number in begun if number == latest)
            return replace(person, spent=spent)

        await self._note(player.identity, with_spent)

    async def _note(self, identity: str, edit: Callable[[Person], Person]) -> None:
        async def note(change: Change) -> None:
            key = digest(identity)
            change.put(PERSON, key, edit(await change.read(PERSON, key) or Person()))

        await self._store.update(note)
