"""The names under which people do homework."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import replace

from wordrace.protocol import (
    Pupil,
)
from wordrace.refusals import NotFound
from wordrace.rules.decency import is_obscene
from wordrace.rules.names import DELETED, Renamer, all_distinct, overrides
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.finding import find
from wordrace_server.services.games import attempts
from wordrace_server.services.games.names import name_for_here
from wordrace_server.services.limits import Limits
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    PLAYER,
    PUPILS,
    TAKEN,
    StoredPupil,
)


def renamed(pupil: StoredPupil, name: str, by: Renamer) -> StoredPupil:
    if name == DELETED or by == "admin":
        return replace(pupil, name=name, named_by=None)
    return replace(pupil, name=name, named_by=by) if overrides(by, pupil.named_by) else pupil


async def pupils_of(store: Store, id: str) -> list[Pupil]:
    """In the order in which they began, so that the later of two namesakes has the number."""
    stored = sorted((await PUPILS.all(store, id)).items(), key=lambda one: (one[1].since, one[0]))
    names = all_distinct(pupil.name for _, pupil in stored)
    return [
        Pupil(player, name, pupil.bot, pupil.done, pupil.solved)
        for (player, pupil), name in zip(stored, names, strict=True)
    ]


@dataclass
class Pupils:
    _store: Store
    _limits: Limits

    async def rename(self, caller: Caller, typed: str, player: str, name: str) -> None:
        """Its maker sets a pupil's name, which they cannot change back."""
        found = await find(self._store, self._limits, caller, typed)
        found.require_maker(caller)
        known = player.isalnum() and await PUPILS.get(self._store, found.id, player)
        if not known:
            raise NotFound("That player has not begun this homework", reason="no_such_pupil")
        name = name_for_here(await self._store.read(PLAYER, player), name)
        await self._rename(found.id, player, name, "host")

    async def rename_everywhere(self, player: str, name: str, by: Renamer = None) -> None:
        """Homework keeps the name that it has, if the player's usual one becomes unfit for it."""
        if not is_obscene(name):
            taken = await TAKEN.scores(self._store, player)
            await asyncio.gather(*(self._rename(id, player, name, by) for id in taken))

    async def _rename(self, id: str, player: str, name: str, by: Renamer) -> None:
        async def rename(change: Change) -> None:
            if (attempt := await attempts.read(change, id, player)) and attempt.pupil:
                pupil = renamed(attempt.pupil, name, by)
                attempts.put(change, id, player, replace(attempt, pupil=pupil))

        await self._store.update(rename)
