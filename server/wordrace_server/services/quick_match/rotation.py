"""Bots on the ladder take turns with each other, whatever their ratings and their speed.

Each wants the rival whom it has not met for longest. Both of a pair know when they last met, so the
pair that has waited longest of all want each other, and the ladder never stands still.

Bots that the ladder paces wake at different times, so they wait longer for each other. That costs
them no games, since their allowances come back meanwhile.
"""

from msgspec.structs import replace

from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import MET, QUEUED, QueueEntry

_RIVALS = 100
_MET_KEPT_MS = 3600_000
#: It stands among the bots that have queued lately if one of them has had to rest.
_PACED = "paced"
#: Then each waits this many times the patience more.
_PACED_PATIENCE = 3


async def in_turn(store: Store, entry: QueueEntry, patience_ms: int) -> QueueEntry:
    """Note that a bot has queued, and choose among the others that have done so lately."""
    bot = entry.player.id
    await _note(store, entry.dictionary, patience_ms, bot)
    queued = await QUEUED.scores(store, entry.dictionary, _RIVALS, highest_first=True)
    extra_ms = _PACED_PATIENCE * patience_ms if queued.pop(_PACED, None) else 0
    now = store.now()
    rivals = {id for id, at in queued.items() if id != bot and at >= now - patience_ms - extra_ms}
    met = await MET.scores(store, bot) if rivals else {}
    return replace(
        entry,
        wants=min(rivals, key=lambda id: (met.get(id, 0), sorted([id, bot])), default=None),
        met=tuple(sorted(rivals & met.keys())),
        since=now,
        extra_ms=extra_ms if rivals else 0,
    )


async def note_rest(store: Store, entry: QueueEntry, seconds: int, patience_ms: int) -> None:
    """Have the others wait for a bot that is resting, if it will be back soon enough."""
    if seconds * 1000 <= _PACED_PATIENCE * patience_ms:
        await _note(store, entry.dictionary, patience_ms, entry.player.id, _PACED)


async def _note(store: Store, dictionary: str, patience_ms: int, *names: str) -> None:
    def note(change: Change) -> None:
        QUEUED.drop_below(change, dictionary, change.now - (1 + _PACED_PATIENCE) * patience_ms)
        for name in names:
            QUEUED.add(change, dictionary, name, change.now)

    await store.write(note)


def note_meeting(change: Change, one: str, other: str) -> None:
    for bot, rival in (one, other), (other, one):
        MET.add(change, bot, rival, change.now)
        MET.drop_below(change, bot, change.now - _MET_KEPT_MS)
