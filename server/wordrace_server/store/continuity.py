"""Tells one body of data from another, and notices a Redis that has come back without it.

The data has an identity, which backups hold and which each node also keeps outside Redis. Each
partition has a marker too, so that the loss of one primary of a cluster shows. A loss is noted in
the identity, and stays there until a restore, or until the host accepts it.
"""

import asyncio
import secrets
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec.structs import replace

from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.keys import ONE_ID_EACH
from wordrace_server.store.records import IDENTITY, MARKER, Identity

_WHAT_TO_DO = (
    "Stop the servers and restore a backup, or run `wordrace admin accept-loss` to go on without"
)


class Continuity:
    """A running node's watch. It remembers the markers, which another node may have replaced."""

    def __init__(self, store: Store, on_loss: Callable[[], None]) -> None:
        self._store = store
        self._on_loss = on_loss
        self._seen: dict[str, str] = {}
        self.identity: Identity | None = None

    async def check(self) -> None:
        store = self._store
        found = await MARKER.read_each(store, ONE_ID_EACH)
        if lost := [id for id, marker in self._seen.items() if found.get(id) != marker]:
            await revise(store, lambda stored: after_loss(stored or self.identity, store.now()))
            metrics.DATA_LOSSES.inc()
            log_loss(partitions=f"{len(lost)} of {len(ONE_ID_EACH)}")
            self._on_loss()
        self._seen = found
        if len(found) < len(ONE_ID_EACH):
            await mark_partitions(store)
            self._seen = await MARKER.read_each(store, ONE_ID_EACH)
        self.identity = await store.read(IDENTITY, "") or self.identity


def new_identity() -> Identity:
    return Identity(secrets.token_hex(8))


def after_loss(old: Identity | None, now: int) -> Identity:
    """What is left is other data, so that its backups replace none from before."""
    if old and old.lost_at and now - old.lost_at < 60_000:
        return old  # every node notices the same loss
    return replace(new_identity(), zone=old.zone if old else None, lost_at=now)


async def revise(store: Store, revised: Callable[[Identity | None], Identity]) -> Identity:
    async def decide(change: Change) -> Identity:
        stored = await change.read(IDENTITY, "")
        if (identity := revised(stored)) != stored:
            change.put(IDENTITY, "", identity)
        return identity

    return await store.update(decide)


async def accept_loss(store: Store) -> None:
    """No node says any more that the data is lost, even one that has yet to start."""
    await mark_partitions(store)
    await revise(store, lambda stored: replace(stored or new_identity(), lost_at=None, meant=True))


async def mark_partitions(store: Store) -> None:
    await MARKER.keep(store, dict.fromkeys(ONE_ID_EACH, secrets.token_hex(4)), only_new=True)


async def lacks_a_part(store: Store) -> bool:
    """Whether only some partitions have a marker, and no node has noticed that yet."""
    for _ in range(3):  # a node that is starting may be half way through writing them
        if len(await MARKER.read_each(store, ONE_ID_EACH)) in (0, len(ONE_ID_EACH)):
            return False
        await asyncio.sleep(0.2)
    return True


def loss_notice(identity: Identity | None) -> str | None:
    if not (identity and identity.lost_at):
        return None
    when = f"{datetime.fromtimestamp(identity.lost_at / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    return f"The data is gone. Redis had lost its data by {when}. {_WHAT_TO_DO} it."


def log_loss(**details: str) -> None:
    log.error(f"redis has lost its data. {_WHAT_TO_DO} it", **details)
