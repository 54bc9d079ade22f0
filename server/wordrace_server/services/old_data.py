"""Brings the data of 0.1.0 up to date, where reading a record in a new way is not enough.

It is done once, before a server starts or a player is removed, and again after an old backup has
been restored. Each step is safe to repeat, and the mark is stored only after the last.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from wordrace_server.services.players.names import DELETED, Names
from wordrace_server.services.words.dictionaries import OWN_PREFIX
from wordrace_server.store.changes import Change
from wordrace_server.store.collections import SortedSet
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    CHALLENGE,
    EDITION,
    GAME,
    MADE,
    PLAYED,
    PLAYER,
    UPGRADED,
    WORDS_OWNER,
)

_STEP = 1
_AT_ONCE = 200


@dataclass
class OldData:
    _store: Store
    _names: Names

    async def upgrade(self) -> None:
        if (await self._store.read(UPGRADED, "") or 0) >= _STEP:
            return
        await self._games()
        await self._challenges()
        await self._files()

        async def mark(change: Change) -> None:
            await change.read(UPGRADED, "")
            change.put(UPGRADED, "", _STEP)

        await self._store.update(mark)

    async def _games(self) -> None:
        """Finished games were not listed, and kept the names of deleted players."""
        played: defaultdict[str, dict[str, int]] = defaultdict(dict)
        async for batch in self._store.read_all(GAME):
            await self._make_private(
                (g.game.settings.dictionary, g.game.dictionary_hash) for g in batch.values()
            )
            over = [(one.game, one.expires_at) for one in batch.values() if one.expires_at]
            seated = set()
            for game, expires_at in over:
                for player in filter(game.find, game.members):
                    played[player][game.id] = expires_at
                    seated.add(player)
            gone = seated.difference(await self._store.existing(PLAYER, seated))
            await self._names.write([game for game, _ in over], dict.fromkeys(gone, DELETED))
        await self._list(PLAYED, played)

    async def _challenges(self) -> None:
        """They held their maker's name, which is dropped on reading, and not all were listed."""

        async def rewrite(change: Change, id: str) -> None:
            if challenge := await change.read(CHALLENGE, id):
                change.put(CHALLENGE, id, challenge)
                made[challenge.by.id][id] = challenge.expires_at

        made: defaultdict[str, dict[str, int]] = defaultdict(dict)
        async for batch in self._store.read_all(CHALLENGE):
            await self._make_private(
                (c.settings.dictionary, c.dictionary_hash) for c in batch.values()
            )
            await asyncio.gather(*(self._store.update(partial(rewrite, id=id)) for id in batch))
        await self._list(MADE, made)

    async def _files(self) -> None:
        """A file that was given to `play` was offered to everybody."""

        async def withdraw(change: Change, name: str) -> None:
            if edition := await change.read(EDITION, name):
                await self._make_private((name, hash) for hash in edition.hashes.values())
                change.delete(EDITION, name)

        async for batch in self._store.read_all(EDITION):
            for name in batch:
                if name.startswith(OWN_PREFIX):
                    await self._store.update(partial(withdraw, name=name))

    async def _make_private(self, lists: Iterable[tuple[str, str]]) -> None:
        """Those of these names and hashes that were files. Nothing says whose they were."""

        async def mark(change: Change, hash: str) -> None:
            if await change.read(WORDS_OWNER, hash) is None:
                change.put(WORDS_OWNER, hash, "")

        for hash in {hash for name, hash in lists if name.startswith(OWN_PREFIX)}:
            await self._store.update(partial(mark, hash=hash))

    async def _list(self, kind: SortedSet, by_player: Mapping[str, dict[str, int]]) -> None:
        async def add(change: Change, player: str, entries: list[tuple[str, int]]) -> None:
            if await change.read(PLAYER, player):
                for id, expires_at in entries:
                    kind.add(change, player, id, expires_at)

        for player, scores in by_player.items():
            entries = list(scores.items())
            for at in range(0, len(entries), _AT_ONCE):
                some = entries[at : at + _AT_ONCE]
                await self._store.update(partial(add, player=player, entries=some))
