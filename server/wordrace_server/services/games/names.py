"""Keeps the copies of a player's name, in their games and matches, the same as their own.

A game holds its players' names, so that a view needs no lookup. It is listed under each of them: in
`OPEN` until it has been counted, and from that same commit in `PLAYED` until it expires. A rename
or a deletion goes through both lists, and the counting corrects a game that was made meanwhile.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from wordrace.rules.game import Game
from wordrace.rules.lobby import takes_name
from wordrace.rules.names import DELETED, Renamer, check_unlocked, player_name
from wordrace_server.live.jobs import Jobs
from wordrace_server.services.games.commands import Games
from wordrace_server.services.turns import Turns
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import GAME, JOB, OPEN, PLAYED, PLAYER, StoredPlayer

_AT_ONCE = 50


async def names_of(store: Store, players: Collection[str]) -> dict[str, str]:
    stored = await store.read_each(PLAYER, players)
    return {id: stored[id].name if id in stored else DELETED for id in players}


def name_for_here(player: StoredPlayer | None, typed: str) -> str:
    """The name that a player, or their host, chooses for them in one match or homework."""
    name = player_name(typed)
    if player:
        check_unlocked(player.name, player.name_locked, name)
    return name


def _naming(player: StoredPlayer | None) -> tuple[str, Renamer]:
    return (player.name, "admin" if player.name_locked else None) if player else (DELETED, None)


@dataclass
class Names:
    _store: Store
    _games: Games
    #: What renames a player in each other kind of record that holds names.
    _elsewhere: Sequence[Callable[[str, str, Renamer], Awaitable[None]]]
    _jobs: Jobs
    _games_kept_ms: int
    _turns: Turns = field(default_factory=Turns)

    async def list_finished(self, change: Change, id: str, game: Game) -> None:
        """Note a game that is over under one of its players."""
        if (seat := game.find(id)) is None:
            return
        if player := await change.read(PLAYER, id):
            PLAYED.add(change, id, game.id, change.now + self._games_kept_ms)
            PLAYED.drop_below(change, id, change.now)
        name, by = _naming(player)
        if name != seat.name:
            change.after(partial(self.write, [game], {id: name}, by))

    async def spread(self, id: str) -> None:
        """Finish a rename. Another node may be spreading a later one, so look again at the end."""

        async def done(change: Change, naming: tuple[str, Renamer]) -> bool:
            player = await change.read(PLAYER, id)
            if player and _naming(player) == naming:
                change.put(PLAYER, id, replace(player, renamed_at=None))
            return _naming(player) == naming

        async with self._turns.of(id):
            player = await self._store.read(PLAYER, id)
            finished = not (player and player.renamed_at)
            while not finished:
                naming = _naming(await self._store.read(PLAYER, id))
                for rename in self._elsewhere:
                    await rename(id, *naming)
                await self.in_games(id, *naming)
                finished = await self._store.update(partial(done, naming=naming))

    async def in_games(self, player: str, name: str, by: Renamer = None) -> None:
        # In this order, a game that moves from one list to the other is not missed.
        ids = [*await OPEN.scores(self._store, player), *await PLAYED.scores(self._store, player)]
        for at in range(0, len(ids), _AT_ONCE):
            stored = await self._store.read_each(GAME, ids[at : at + _AT_ONCE])
            await self.write([one.game for one in stored.values()], {player: name}, by)
            for pending in await self._store.existing(JOB, stored):
                await self._jobs.run(pending)  # it holds a copy of its game

    async def write(
        self, games: Iterable[Game], names: Mapping[str, str], by: Renamer = None
    ) -> None:
        """Give these players these names, in those of the games that have others."""
        rule = partial(with_names, names=names, by=by)
        wrong = [game.id for game in games if rule(game) is not game]
        await asyncio.gather(*(self._games.amend([id], rule) for id in wrong))


def with_names(game: Game, names: Mapping[str, str], by: Renamer = None) -> Game:
    roster = game.roster
    for player, name in names.items():
        if takes_name(game, name):
            roster = roster.rename(player, name, by)
    return game if roster is game.roster else replace(game, roster=roster, version=game.version + 1)
