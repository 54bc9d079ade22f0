"""Three releases of one kind: the second renames a field, and the third changes its type."""

import pytest
import redis
from msgspec import Struct

from wordrace_server.store import backup
from wordrace_server.store.collections import Log, Table
from wordrace_server.store.kinds import Document
from wordrace_server.store.upgrades import NewerFormat


class PetOne(Struct):
    called: str


class PetThree(Struct):
    names: list[str]


UPGRADES = [lambda one: {"name": one["called"]}, lambda two: {"names": two["name"].split()}]
OLD, NEW = PetOne("Sir Rex"), PetThree(["Sir", "Rex"])


class Release:
    """Each declaration replaces the last, as a new version of the server does."""

    def __init__(self, declared, store, type, upgrades=()):
        for name in ("pet", "pets", "vet"):
            declared.pop(name, None)
        self.store = store
        self.pet = Document("pet", type, upgrades=upgrades)
        self.pets = Table("pets", type, upgrades=upgrades)
        self.vet = Log("vet", type, upgrades=upgrades)

    async def write(self, value):
        async def write(change):
            await change.read(self.pet, "A")
            change.put(self.pet, "A", value)
            self.pets.set(change, "A", 1, value)
            self.vet.trim(change, "A")
            self.vet.append(change, "A", "1", value)

        await self.store.update(write)

    async def read(self):
        return [
            await self.store.read(self.pet, "A"),
            await self.pets.get(self.store, "A", 1),
            *await self.vet.newest(self.store, "A", 5, since=""),
        ]


@pytest.fixture
def release(new_kinds, node):
    return lambda *declared: Release(new_kinds, node.store, *declared)


async def save(store, path):
    with path.open("wb") as file:
        writer = backup.Writer(file)
        async for record in backup.dump(store):
            writer.add(record)
        writer.finish()


async def test_an_older_format_is_upgraded_when_read_and_stays_until_written(release):
    old = release(PetOne)
    await old.write(OLD)
    assert await release(PetThree, UPGRADES).read() == [NEW] * 3
    assert await old.read() == [OLD] * 3


async def test_an_older_node_neither_reads_nor_rewrites_a_newer_format(release):
    old = release(PetOne)
    await old.write(OLD)
    new = release(PetThree, UPGRADES)
    await new.write(NEW)
    for attempt in (old.write(PetOne("Tom")), old.pets.get(old.store, "A", 1)):
        with pytest.raises(NewerFormat) as refused:
            await attempt
        assert refused.value.code == "unavailable"
    assert await new.read() == [NEW] * 3


async def test_an_older_backup_is_upgraded(release, node, tmp_path):
    await release(PetOne).write(OLD)
    await save(node.store, file := tmp_path / "backup.jsonl")
    await backup.clear(node.store)
    new = release(PetThree, UPGRADES)
    await backup.restore(node.store, backup.read_values(file))
    assert await new.read() == [NEW] * 3


async def test_a_newer_backup_is_refused(release, node, tmp_path):
    await release(PetThree, UPGRADES).write(NEW)
    await save(node.store, file := tmp_path / "backup.jsonl")
    assert backup.check(file) == 3
    release(PetOne)
    with pytest.raises(backup.BackupError, match="needs a newer Wordrace"):
        backup.check(file)


async def test_a_node_never_rewrites_a_newer_format(wire, start_server, own_redis):
    ada = await wire.hello(start_server(**own_redis), "Ada")
    game = (await ada.do("create"))["id"]
    with redis.Redis.from_url(own_redis["redis_url"]) as client:
        (key,) = client.keys(f"*:game:{game}")
        client.set(key, newer := b"f" * 24 + b" 9 " + client.get(key)[27:])
        assert await ada.refused("resign", game) == "unavailable"
        assert client.get(key) == newer
