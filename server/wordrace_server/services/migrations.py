"""Changes to stored data that reading a record cannot make. Each is made once, as a server starts.

A migration must be safe to repeat, since it is noted only when it has finished. The note is in
backups, so restoring an older backup has it run again.
"""

from functools import partial

from wordrace_server.services.matches.live_match import least_kept
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import MATCH, MIGRATED, StoredMatch


async def _keep_results(store: Store, settings: ServerSettings) -> None:
    """Version 0.1.0 kept every match for only `--game-days`."""

    async def prolong(id: str, change: Change) -> None:
        one = await change.read(MATCH, id)
        if one and (more := least_kept(one.match, settings) - one.kept_ms) > 0:
            longer = StoredMatch(one.match, one.kept_ms + more, one.expires_at + more, one.online)
            change.put(MATCH, id, longer)

    async for batch in store.read_all(MATCH):
        for id in batch:
            await store.update(partial(prolong, id))


#: By the names under which they are noted.
_MIGRATIONS = {"keep-results": _keep_results}


async def migrate(store: Store, settings: ServerSettings) -> None:
    async def note(name: str, change: Change) -> None:
        await change.read(MIGRATED, name)
        change.put(MIGRATED, name, change.now)

    done = await store.existing(MIGRATED, _MIGRATIONS)
    for name, migration in _MIGRATIONS.items():
        if name not in done:
            await migration(store, settings)
            await store.update(partial(note, name))
