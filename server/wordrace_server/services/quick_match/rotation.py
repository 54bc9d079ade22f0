"""Bots on the ladder take turns with each other, whatever their ratings and their speed.

Each wants the rival whom it has not met for longest. Both of a pair know when they last met, so the
pair that has waited longest of all want each other, and the ladder never stands still.
"""

from msgspec.structs import replace

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import MET, QUEUED, QueueEntry

_RIVALS = 100
_MET_KEPT_MS = 3600_000


async def in_turn(store: Store, entry: QueueEntry, lately_ms: int) -> QueueEntry:
    """Note that a bot has queued, and choose among the others that have done so lately."""
    bot, dictionary = entry.player.id, entry.dictionary

    def note(change: Change) -> None:
        QUEUED.drop_below(change, dictionary, change.now - lately_ms)
        QUEUED.add(change, dictionary, bot, change.now)

    await store.write(note)
    rivals = (await QUEUED.scores(store, dictionary, _RIVALS, highest_first=True)).keys() - {bot}
    met = await MET.scores(store, bot) if rivals else {}
    wants = min(rivals, key=lambda id: (met.get(id, 0), sorted([id, bot])), default=None)
    return replace(entry, wants=wants, met=tuple(sorted(rivals & met.keys())), since=store.now())


def note_meeting(change: Change, one: str, other: str) -> None:
    for bot, rival in (one, other), (other, one):
        MET.add(change, bot, rival, change.now)
        MET.drop_below(change, bot, change.now - _MET_KEPT_MS)
