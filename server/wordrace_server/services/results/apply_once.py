"""Applies a result once, however often and on however many nodes its job runs.

A record lists the games that it has counted, but only while their jobs exist. That is enough:
a worker reads the record, then checks that its job still exists, then commits against the stamp
that it read. If the marker has been dropped, the job was gone before that read.
"""

from wordrace_server.store.commits import Store
from wordrace_server.store.records import JOB


async def mark(store: Store, applied: tuple[str, ...], game: str) -> tuple[str, ...] | None:
    """The markers to store with `game` counted, or None if it has been counted already."""
    if game in applied:
        return None
    pending = await store.existing(JOB, (*applied, game))
    return tuple(pending) if game in pending else None
