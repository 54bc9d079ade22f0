"""Which data a starting server has found: what it had before, something new, or a loss."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
import tzlocal
from msgspec.structs import replace

from wordrace.files import replacing
from wordrace_server.store import continuity
from wordrace_server.store.backup import holds_data
from wordrace_server.store.commits import Store
from wordrace_server.store.records import IDENTITY, Identity


async def recognise(
    store: Store, zone: str | None, memory: Path | None, say: Callable[[str], None]
) -> Identity:
    """Bring the stored identity up to date, and tell the host what follows from it."""
    before = await store.read(IDENTITY, "")
    identity = await _settle(store, before, _recall(memory) if memory else None, zone)
    if notice := continuity.loss_notice(identity):
        continuity.log_loss()
        say(f"Warning: {notice}")
    try:
        if memory:
            _remember(memory, identity)
    except OSError as error:
        say(
            f"Warning: Cannot write {memory} ({error.strerror}), so data that is lost while no"
            " server runs will go unnoticed. Choose another --data-dir."
        )
    was = (
        f", no longer {before.zone}" if before and before.zone not in (None, identity.zone) else ""
    )
    how = "" if zone else " To change that, give --daily-zone or WORDRACE_DAILY_ZONE."
    say(f"The daily word changes at midnight in the time zone {identity.zone or 'UTC'}{was}.{how}")
    return identity


async def _settle(
    store: Store, before: Identity | None, known: Identity | None, zone: str | None
) -> Identity:
    partial = await continuity.lacks_a_part(store)
    # The days of data that has no zone began at midnight in UTC, unless a flag says otherwise.
    # That guess is never stored, since the next server may have the flag.
    new = not (before and before.zone) and not await holds_data(store)

    def revised(stored: Identity | None) -> Identity:
        if partial or (known and not stored):
            found = continuity.after_loss(stored or known, store.now())
        elif known and stored and stored.id != known.id and not stored.meant:
            # A node that remembers nothing was here first, and took the empty Redis for a new one.
            found = replace(stored, lost_at=stored.lost_at or store.now(), zone=known.zone)
        else:
            found = stored or continuity.new_identity()
        own = _computers_zone() if new and not found.lost_at else None
        return replace(found, zone=zone or found.zone or own)

    return await continuity.revise(store, revised)


def _recall(memory: Path) -> Identity | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(memory.read_bytes(), type=Identity)
    return None


def _remember(memory: Path, identity: Identity) -> None:
    memory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(memory) as file:
        file.write(msgspec.json.encode(identity))


def _computers_zone() -> str:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key.replace("Etc/UTC", "UTC")
    return "UTC"
