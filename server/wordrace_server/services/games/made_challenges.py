"""The challenges that each player has made."""

import asyncio
from functools import partial

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CHALLENGE, MADE, PLAYER, StoredChallenge

LISTED = 100


def add(change: Change, id: str, challenge: StoredChallenge) -> None:
    MADE.add(change, challenge.by.id, id, challenge.expires_at)
    MADE.drop_below(change, challenge.by.id, change.now)


class MadeChallenges:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._searching = asyncio.Lock()
        self._searched = False

    async def newest(self, player: str) -> dict[str, StoredChallenge]:
        async with self._searching:
            if not self._searched:
                await self._add_unlisted()
                self._searched = True
        ids = await MADE.scores(self._store, player, LISTED, highest_first=True)
        return await self._store.read_each(CHALLENGE, ids)

    async def _add_unlisted(self) -> None:
        """Older nodes keep no list. Every node looks for their challenges once, so the last one
        to be upgraded finds whatever was made during the upgrade.
        """
        async for batch in self._store.read_all(CHALLENGE):
            unlisted = {id: one for id, one in batch.items() if not one.listed}
            makers = await self._store.existing(PLAYER, [one.by.id for one in unlisted.values()])
            writes = [
                self._store.write(partial(add, id=id, challenge=one))
                for id, one in unlisted.items()
                if one.by.id in makers
            ]
            await asyncio.gather(*writes)
