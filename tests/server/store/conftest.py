from contextlib import closing

import pytest

from wordrace_server.settings import ServerSettings
from wordrace_server.store.commits import Store
from wordrace_server.store.kinds import Document
from wordrace_server.store.mirror import Mirror


class Note(Mirror):
    """A mirror of some text, with every value that it has announced."""

    def __init__(self, *place):
        super().__init__(*place)
        self.seen = []

    def changed(self):
        self.seen.append(self.value)

    async def append(self, more):
        async def decide(change):
            if change.is_retry:
                await self.refresh()
            change.assume(self.key, self.stamp, self.value, None)
            self.put(change, (self.value or "") + more)

        await self._store.update(decide)


@pytest.fixture
async def store(own_redis, redis_proxy):
    """It reaches Redis through `redis_proxy`."""
    url = f"redis://127.0.0.1:{redis_proxy.port}"
    store = Store(ServerSettings(**own_redis | {"redis_url": url}))
    with closing(store.shards):
        yield store


@pytest.fixture
def notes(new_kinds):
    return Document("note", str)


@pytest.fixture
def mirror(store, notes):
    """Makes this node's copy of a note."""
    return lambda id="N": Note(store, notes, id)


@pytest.fixture
def elsewhere(node, notes):
    """Another node commits a note, or deletes it for None. Gives what that published."""

    async def commit(text, id="N"):
        async def decide(change):
            await change.read(notes, id)
            if text is None:
                change.delete(notes, id)
            else:
                change.put(notes, id, text)

        await node.store.update(decide)
        return await node.store.call(notes, id, "GET") or b""

    return commit
