"""The quick-match queue: one document, which each node brings into line with its own sockets."""

import asyncio
import secrets
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import BOT_NAMES, Queue
from wordrace.rules import Game, Options, Seat
from wordrace_server.live.jobs import Jobs
from wordrace_server.services.codes import code_beside, digest, new_code
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.games.commands import Games
from wordrace_server.services.matching import pairing
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.keys import QUEUE
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import MATCHED, WAITING, CreateGame, StoredQueue, Ticket
from wordrace_server.store.schedule import add_job

#: As long as a quick match lasts: until then, a repeated `queue` finds the same game.
_OUTCOME_KEPT_MS = 300_000
_TICK_SECONDS = 0.25
_PEOPLE = Options(mode="race", countdown=5)
# Equal counts tie and marks stay hidden: skill decides, not network distance, and a predictable
# bot's marks do not give the word away.
_WITH_A_BOT = Options(mode="race", win="fewest_tied", rivals="count")
_ONLY_BOTS = replace(_WITH_A_BOT, countdown=0, clock=120)


class Waiter(Protocol):
    def matched(self, game: str) -> None: ...
    def offered(self, bot: str) -> None: ...


@dataclass
class _Wait:
    """One socket's wait. Its outcome is recorded under `claim`, for any node to find."""

    claim: str
    ticket: Ticket
    offered: bool = False


class QuickMatch(Mirror[StoredQueue]):
    def __init__(self, context: Context, games: Games, jobs: Jobs, ratings: Ratings) -> None:
        super().__init__(context.store, WAITING, QUEUE)
        self._context = context
        self._games = games
        self._jobs = jobs
        self._ratings = ratings
        self._patience_ms = int(context.settings.queue_patience * 1000)
        self._waits: dict[Waiter, _Wait] = {}
        self._turn = asyncio.Lock()
        self._wanted = self._done = 0
        self._waking = False

    async def start(self) -> None:
        await self._context.feed.follow(self)
        self._context.background.every(_TICK_SECONDS, self._tick)

    async def enter(self, caller: Caller, waiter: Waiter, command: Queue) -> None:
        """After `unavailable` the socket may still be waiting, so the command is safe to repeat."""
        player, wait = caller.player, self._waits.get(waiter)
        claim = digest(f"{player.id} {command.ticket or secrets.token_hex(16)}")[:24]
        if wait is None or (command.ticket and claim != wait.claim):
            await self._games.admit(player.id)
            skill = (await self._ratings.of(player.id)).mu
            wait = _Wait(claim, Ticket(player.public, skill, self._context.now(), ()))
            self._waits[waiter] = wait
        wait.ticket = replace(wait.ticket, bots=command.bots, house_bot=command.house_bot)
        await self.sync()

    async def leave(self, waiter: Waiter) -> None:
        """If the match has been made already, the player is still told of it."""
        if wait := self._waits.pop(waiter, None):
            await self.sync()
            for game in (await self._outcomes([wait.claim])).values():
                waiter.matched(game)

    def forget(self, waiter: Waiter) -> None:
        if self._waits.pop(waiter, None):
            self._wake()

    def changed(self) -> None:
        if self._waits and not self.committed_here:
            self._wake()

    async def sync(self) -> None:
        """Commit this node's view of the queue. Callers that wait together share one commit."""
        wanted = self._wanted = self._wanted + 1
        async with self._turn:
            if self._done < wanted:
                wanted = self._wanted
                await self._commit()
                self._done = wanted

    def _wake(self) -> None:
        async def sync() -> None:
            self._waking = False
            await self.sync()

        if not self._waking:
            self._waking = True
            self._context.background.start(sync())

    async def _tick(self) -> None:
        node, queue = self._context.heartbeat.node, self.value or StoredQueue()
        if self._waits or any(node in ticket.nodes for ticket in queue.tickets):
            await self.sync()
        for waiter, wait in self._waits.items():
            waited = self._context.now() - wait.ticket.since
            if not wait.offered and not wait.ticket.player.bot and waited >= self._patience_ms:
                wait.offered = True
                waiter.offered(_house_bot_for(wait.ticket.skill))

    async def _commit(self) -> None:
        node, alive = self._context.heartbeat.node, self._context.heartbeat.alive
        async for commit in Attempts():
            await self.refresh()
            queue, stamp = self.value or StoredQueue(), self.stamp
            own = await self._still_waiting(queue)
            tickets, now = pairing.merge(queue.tickets, own, node, alive), self._context.now()
            pairs = pairing.pair(tickets, node, now, self._patience_ms)
            for ticket, rival in pairs:
                await self._match(commit, ticket, rival, now)
            after = StoredQueue(tuple(tickets.values()))
            if (after == queue and not pairs) or await self.commit(commit, stamp, after, None):
                if pairs:
                    self._wake()
                return

    async def _still_waiting(self, queue: StoredQueue) -> dict[str, Ticket]:
        """This node's tickets, after telling those whose claim has left the queue for a match.

        A match changes the queue's stamp, so one made after this look spoils the commit.
        """
        waits = self._waits.copy()
        queued = {claim for ticket in queue.tickets for _, claim in ticket.holders}
        games = await self._outcomes(list({wait.claim for wait in waits.values()} - queued))
        own: dict[str, Ticket] = {}
        for waiter, wait in waits.items():
            if self._waits.get(waiter) is not wait:
                continue
            if wait.claim in games:
                del self._waits[waiter]
                waiter.matched(games[wait.claim])
                continue
            twin = own.get(wait.ticket.player.id)
            holders = {(self._context.heartbeat.node, wait.claim), *(twin.holders if twin else ())}
            ticket = twin if twin and twin.house_bot else wait.ticket
            own[ticket.player.id] = replace(ticket, holders=tuple(sorted(holders)))
        return own

    async def _outcomes(self, claims: list[str]) -> dict[str, str]:
        """The game of each claim that has one. It exists by the time this returns."""
        reads = [("GET", self._context.keys.of(MATCHED, claim)) for claim in claims]
        replies = zip(claims, await self._context.store.shards.call_each(reads), strict=True)
        found = {claim: reply.decode().split() for claim, reply in replies if reply}
        await asyncio.gather(*map(self._jobs.run, {job for job, _ in found.values()}))
        return {claim: game for claim, (_, game) in found.items()}

    async def _match(self, commit: Commit, ticket: Ticket, rival: Ticket | None, now: int) -> None:
        """The game lives in another slot, so it is recorded here as a job and created after."""
        keys, game, job = (
            self._context.keys,
            await self._game(ticket, rival, now),
            code_beside(QUEUE),
        )
        add_job(commit, keys, job, CreateGame(game), now)
        for _, claim in (*ticket.holders, *(rival.holders if rival else ())):
            commit.run("SET", keys.of(MATCHED, claim), f"{job} {game.id}", "PX", _OUTCOME_KEPT_MS)

    async def _game(self, ticket: Ticket, rival: Ticket | None, now: int) -> Game:
        seats = [Seat(t.player.id, t.player.name, t.player.bot, True) for t in (ticket, rival) if t]
        if rival is None:
            pace = 0 if ticket.player.bot else int(self._context.settings.house_pace * 1000)
            seats.append(rules.house_seat(ticket.house_bot or secrets.choice(BOT_NAMES), pace))
        bots = sum(seat.bot for seat in seats)
        settings, dictionary, secret = await self._games.prepare(
            (_PEOPLE, _WITH_A_BOT, _ONLY_BOTS)[bots]
        )
        game = rules.new_game(new_code(), settings, secret, seats[0], now, dictionary.hash)
        game = rules.ready(rules.join(game, seats[1], now), seats[0].id, now)
        return replace(game, quick=True, rated=bots != 1)


def _house_bot_for(skill: float) -> str:
    return "random" if skill < 1400 else "frequency" if skill < 1650 else "expert"
