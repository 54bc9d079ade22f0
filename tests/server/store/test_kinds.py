"""A kind that this file declares, and that no other code knows, is treated as every other is."""

from types import SimpleNamespace

import pytest
from msgspec import Struct
from msgspec.structs import replace

from tests.support.restoring import restore
from wordrace.protocol import NewPlayer
from wordrace_server.local_redis.embedded import create, embedded_redis
from wordrace_server.services.caller import Caller
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store import backup
from wordrace_server.store.collections import Log, SortedSet, Table
from wordrace_server.store.kinds import Document
from wordrace_server.store.records import PLAYER


class Badge(Struct, frozen=True):
    title: str
    due: int | None = None


FIRST = Badge("First", due=5000)
EVERYTHING = [FIRST, {7: FIRST}, {"bob": 2.0}, [FIRST]]


@pytest.fixture
def kinds(new_kinds):
    return SimpleNamespace(
        badge=Document("badge", Badge, owner=PLAYER, due=lambda badge: badge.due),
        shelf=Table("shelf", Badge, owner=PLAYER),
        rivals=SortedSet("rivals", owner=PLAYER),
        diary=Log("diary", Badge, owner=PLAYER, lasts=lambda _: 60_000),
        draft=Document("draft", Badge, backup=False),
    )


async def decorate(node, kinds):
    id = (await node.players.register(Caller(""), NewPlayer("Ada"))).id

    async def write(change):
        await change.read(PLAYER, id)
        change.put(kinds.badge, id, FIRST)
        change.put(kinds.draft, id, FIRST)
        kinds.shelf.set(change, id, 7, FIRST)
        kinds.rivals.add(change, id, "bob", 2)
        kinds.diary.append(change, id, "001", FIRST)

    await node.store.update(write)
    return id


async def held(store, kinds, id):
    return [
        await store.read(kinds.badge, id),
        await kinds.shelf.all(store, id),
        await kinds.rivals.scores(store, id),
        await kinds.diary.newest(store, id, 10, since=""),
    ]


async def test_a_backup_holds_it_with_its_timer_and_expiry(node, kinds):
    store, id = node.store, await decorate(node, kinds)
    expiry = await store.call(kinds.shelf, id, "PEXPIRETIME")
    records = [record async for record in backup.dump(store)]
    await backup.clear(store)
    assert not any(await held(store, kinds, id))

    await restore(store, records)
    assert await held(store, kinds, id) == EVERYTHING
    assert await store.due(5000, 10) == [("badge", id)]
    assert await store.call(kinds.shelf, id, "PEXPIRETIME") == expiry
    assert await store.read(kinds.draft, id) is None


async def test_the_embedded_store_keeps_it_over_a_restart(kinds, tmp_path):
    create(folder := tmp_path / "sqlite")
    with embedded_redis(folder, ServerSettings.key_prefix) as url:
        async with connected(ServerSettings(redis_url=url)) as node:
            id = await decorate(node, kinds)
    with embedded_redis(folder, ServerSettings.key_prefix) as url:
        async with connected(ServerSettings(redis_url=url)) as node:
            assert await held(node.store, kinds, id) == EVERYTHING
            assert await node.store.due(5000, 10) == [("badge", id)]


async def test_it_expires_with_its_owner_unless_it_has_a_life_of_its_own(node, kinds):
    store, id = node.store, await decorate(node, kinds)

    async def prolong(change):
        player = await change.read(PLAYER, id)
        change.put(PLAYER, id, replace(player, expires_at=player.expires_at + 999))

    for _ in range(2):
        expiry = (await store.read(PLAYER, id)).expires_at
        for kind in (PLAYER, kinds.badge, kinds.shelf, kinds.rivals):
            assert await store.call(kind, id, "PEXPIRETIME") == expiry
        assert 0 < await store.call(kinds.diary, id, "PTTL") <= 61_000
        await store.update(prolong)


async def test_it_is_deleted_with_its_player(node, kinds):
    id = await decorate(node, kinds)
    await node.deletion.delete(id)
    assert not any(await held(node.store, kinds, id))
    assert await node.store.due(5000, 10) == []
