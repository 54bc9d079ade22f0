"""Replaces what Redis holds with a backup. A copy of the old data is kept, whatever happens.

A record marks a restore from before its first write until after its last. No server starts while
that record exists.
"""

from collections.abc import Callable
from pathlib import Path

from wordrace_server.store import backup
from wordrace_server.store.backup import BackupError
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.continuity import mark_partitions, new_identity
from wordrace_server.store.records import IDENTITY, RESTORING, Identity, Restoring
from wordrace_server.store.redis.link import RedisDown


async def unfinished_restore(store: Store) -> str | None:
    """What to tell the host, if a restore was begun and has not ended."""
    mark = await store.read(RESTORING, "")
    return _advice(mark) if mark else None


async def replace_data(
    store: Store, file: Path, copy: Path, say: Callable[[str], None], also_at: str | None = None
) -> None:
    """The old data is saved to `copy` first. `also_at` names a copy that will outlast that one."""
    mark, old = await store.read(RESTORING, ""), None
    replaced = await store.read(IDENTITY, "")
    with file.open("rb") as lines:
        # After a loss, the data that is replaced stood in for the backup's.
        same = replaced and (replaced.lost_at or await backup.is_of_same_data(store, lines))
    if earlier := mark is not None:
        say("An earlier restore was left unfinished. This one takes its place.")
    elif await backup.holds_data(store):
        await backup.save(store, old := copy, say)
    mark = mark or Restoring(str(also_at or old) if old else None)
    if mark.old_data:
        say(f"The old data is kept in {mark.old_data}. To go back to it, restore that file.")
    await _set_mark(store, mark, replaced)
    try:
        try:
            await _load(store, file)
            await mark_partitions(store)
        except (RedisDown, BackupError) as error:
            failure = f"The restore failed: {_cause(error)}."
            if earlier:
                raise BackupError(f"{failure} {_advice(mark)}") from None
            await _load(store, old)
            await _set_mark(store, None, replaced)
            raise BackupError(
                f"{failure} {'The old data is back' if old else 'Nothing was kept'}"
            ) from None
        loaded = await store.read(IDENTITY, "") or new_identity()
        await _set_mark(store, None, _restored(loaded, replaced if same else None))
    except RedisDown as error:
        raise BackupError(f"The restore failed: {_cause(error)}. {_advice(mark)}") from None


def _restored(loaded: Identity, same: Identity | None) -> Identity:
    """`same` is what the data was called until now. Its backups, and its zone, are still ours."""
    same = same or loaded
    earlier = {*loaded.earlier, *same.earlier, same.id} - {loaded.id}
    return Identity(loaded.id, loaded.zone or same.zone, tuple(sorted(earlier)), meant=True)


async def _load(store: Store, file: Path | None) -> None:
    await backup.clear(store)
    if file:
        await backup.restore(store, backup.read_values(file))


async def _set_mark(store: Store, mark: Restoring | None, identity: Identity | None) -> None:
    async def decide(change: Change) -> None:
        # A Redis that is full refuses a script only at its first write, and never for a deletion.
        change.delete(RESTORING, "nothing")
        await change.read_each([(RESTORING, ""), (IDENTITY, "")])
        if identity:
            change.put(IDENTITY, "", identity)
        if mark:
            change.put(RESTORING, "", mark)
        else:
            change.delete(RESTORING, "")

    await store.update(decide)


def _advice(mark: Restoring) -> str:
    old = f", or with the old data, which is in {mark.old_data}" if mark.old_data else ""
    return f"Redis holds half of a restore. Run `wordrace restore` again with the backup{old}"


def _cause(error: Exception) -> str:
    cause = error.cause if isinstance(error, RedisDown) else str(error)
    return "the backup does not fit in Redis's maxmemory" if "OOM" in cause else cause.rstrip(".")
