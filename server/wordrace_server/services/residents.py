"""Bots that stay online, for any host to add. A node can seat one that is connected to another.

A resident's record lists its engagements. One is claimed before its seat is taken, so that two
hosts cannot both have its last place. Its game or match says whether it still holds.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from wordrace.protocol.to_server import BOT_NAMES
from wordrace.refusals import BadRequest, Forbidden, GameFull, NotFound, Unavailable
from wordrace.rules.roster import Member
from wordrace.validation import quoted
from wordrace_server.process.background import Background
from wordrace_server.services.caller import Caller
from wordrace_server.store.changes import Change
from wordrace_server.store.collections import Listener
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import LEASE_MS, Heartbeat
from wordrace_server.store.records import (
    GAME,
    MATCH,
    PLAYER,
    RESIDENT,
    RESIDENT_BELL,
    SERVING,
    Resident,
)

#: A claim whose seat has not been taken in this long is taken to have failed.
_CLAIM_MS = 5000


class Post(Protocol):
    """A socket that serves."""

    def engaged(self, engagements: dict[str, str]) -> None:
        """These are now its games and matches, each with its kind."""


def house_strategy(bot: str) -> str | None:
    """The strategy that the `bot` of a command names, unless that is a resident."""
    return name if (name := bot.removeprefix("house-")) in BOT_NAMES else None


class Residents:
    def __init__(self, store: Store, heartbeat: Heartbeat, background: Background) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._background = background
        self._here: defaultdict[str, set[Post]] = defaultdict(set)

    def listener(self) -> Listener:
        return RESIDENT_BELL.listener(
            self._store, self._heartbeat.node, lambda bots: self._background.start(self._tell(bots))
        )

    async def serve(self, caller: Caller, post: Post, parallel: int) -> None:
        bot = caller.player
        if not bot.bot:
            raise Forbidden("Only a player that is labelled as a bot can serve", reason="not_a_bot")

        async def note(change: Change) -> None:
            _, before = await change.read_each([(PLAYER, bot.id), (RESIDENT, bot.id)])
            change.put(RESIDENT, bot.id, Resident(parallel, before.engagements if before else {}))

        await self._store.update(note)
        self._here[bot.id].add(post)
        await self._hold([bot.id])
        self._background.start(self._tell([bot.id]))

    def withdraw(self, bot: str, post: Post) -> None:
        async def release() -> None:
            if bot not in self._here:
                await SERVING.shorten(self._store, f"{bot} {self._heartbeat.node}", 0)

        if post in self._here.get(bot, ()):
            self._here[bot].remove(post)
            if not self._here[bot]:
                del self._here[bot]
                self._background.start(release())

    async def beat(self) -> None:
        """Renews the leases of the residents here, and makes up for a bell that was not heard."""
        if self._here:
            await self._hold(self._here)
            await self._tell([*self._here])

    async def serving(self) -> dict[str, list[str]]:
        """Each resident that is online, with the nodes that it is connected to."""
        nodes = defaultdict(list)
        for bot, node in map(str.split, await SERVING.held(self._store)):
            nodes[bot].append(node)
        return dict(nodes)

    async def is_busy(self, bot: str) -> bool:
        resident = await self._store.read(RESIDENT, bot)
        return bool(resident and len(await self._binding(bot, resident)) >= resident.parallel)

    async def member(self, bot: str) -> Member:
        """The resident with this id, if it is online."""
        player = await self._store.read(PLAYER, bot) if bot.isalnum() else None
        if not (player and player.bot):
            raise BadRequest(
                'There is no bot "{bot}". The house bots are {bots}',
                reason="no_such_bot",
                bot=quoted(bot),
                bots=list(BOT_NAMES),
            )
        if bot not in await self.serving():
            raise NotFound("{name} is not online now", reason="bot_offline", name=player.name)
        return Member(bot, player.name, bot=True, ready=True, resident=True)

    async def engage(self, seating: Change, bot: Member, id: str, after: str | None = None) -> None:
        """Claim a resident for the game or match in which `seating` seats it.

        It need not have finished the one that this comes `after`.
        """

        async def claim(change: Change) -> None:
            _, resident = await change.read_each([(PLAYER, bot.id), (RESIDENT, bot.id)])
            others = await self._binding(bot.id, resident) if resident else {}
            if not resident or len(others.keys() - {id, after}) >= resident.parallel:
                raise GameFull(
                    "{name} is busy with other games. Try again soon",
                    reason="bot_busy",
                    name=bot.name,
                )
            change.put(RESIDENT, bot.id, replace(resident, engagements=others | {id: change.now}))

        await self._store.update(claim)
        seating.after(partial(self._confirm, bot.id, id))

    async def carry_on(
        self, seating: Change, members: Iterable[Member], id: str, after: str
    ) -> set[str]:
        """Claim the residents among `members` for what comes next. Gives those that cannot come."""
        unavailable = set()
        for member in members:
            if member.resident and not member.left:
                try:
                    await self.engage(seating, await self.member(member.id), id, after)
                except (BadRequest, GameFull, NotFound):
                    unavailable.add(member.id)
        return unavailable

    async def _confirm(self, bot: str, id: str) -> None:
        async def confirm(change: Change) -> None:
            _, resident = await change.read_each([(PLAYER, bot), (RESIDENT, bot)])
            if resident and resident.engagements.get(id):
                engagements = resident.engagements | {id: 0}
                change.put(RESIDENT, bot, replace(resident, engagements=engagements))

        with suppress(Unavailable):  # the seat is taken, and the next beat finds it
            await self._store.update(confirm)
            for node in (await self.serving()).get(bot, ()):
                await RESIDENT_BELL.ring(self._store, node, [bot])

    async def _hold(self, bots: Iterable[str]) -> None:
        names = [f"{bot} {self._heartbeat.node}" for bot in bots]
        await SERVING.hold(self._store, names, self._store.now() + LEASE_MS)

    async def _tell(self, bots: Iterable[str]) -> None:
        async def tell(bot: str, resident: Resident) -> None:
            seated = await self._seated(bot, resident.engagements)
            for post in self._here.get(bot, ()):
                post.engaged(seated)

        residents = await self._store.read_each(
            RESIDENT, [bot for bot in bots if bot in self._here]
        )
        await asyncio.gather(*map(tell, residents, residents.values()))

    async def _binding(self, bot: str, resident: Resident) -> dict[str, int]:
        """The engagements that it is still in, or may be about to be."""
        seated, since = await self._seated(bot, resident.engagements), self._store.now() - _CLAIM_MS
        return {id: at for id, at in resident.engagements.items() if id in seated or at > since}

    async def _seated(self, bot: str, ids: Collection[str]) -> dict[str, str]:
        """Those in which it has still to play, each with its kind."""
        seated = {}
        for id, stored in (games := await self._store.read_each(GAME, ids)).items():
            seat = stored.game.find(bot)
            if seat and seat.status == "playing" and not stored.game.over:
                seated[id] = GAME.name
        others = [id for id in ids if id not in games]
        for id, one in (await self._store.read_each(MATCH, others)).items():
            member = one.match.roster.find(bot)
            if member and not (member.left or member.out or one.match.over):
                seated[id] = MATCH.name
        return seated
