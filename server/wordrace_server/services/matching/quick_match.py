"""The quick-match queue: one document, which each node brings into line with its own sockets."""

import asyncio
import secrets
from collections import Counter
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import BOT_NAMES, Company, Queue
from wordrace.rules import Game, Options, Seat, arrival
from wordrace_server.live.jobs import Jobs
from wordrace_server.process.background import Background
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, digest, new_code
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.matching import pairing
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import (
    JOB,
    MATCHED,
    QUEUE,
    WAITING,
    CreateGame,
    QueueEntry,
    StoredQueue,
)

TICK_SECONDS = 0.25
_EMPTY = StoredQueue()
_USUAL_DICTIONARY = "en"
_PEOPLE = Options(mode="race", countdown=5)
# Equal counts tie and marks stay hidden: skill decides, not network distance, and a predictable
# bot's marks do not give the word away.
_WITH_A_BOT = Options(mode="race", win="fewest_tied", rivals="count")
_ONLY_BOTS = replace(_WITH_A_BOT, countdown=0, clock=120)


class Waiter(Protocol):
    def matched(self, game: str) -> None: ...
    def offered(self, bot: str) -> None: ...
    def accompanied(self, company: Company) -> None: ...


@dataclass
class _Wait:
    """One socket's wait. Its outcome is recorded under `claim`, for any node to find."""

    claim: str
    entry: QueueEntry
    offered: bool = False
    company: Company | None = None


class QuickMatch(Mirror[StoredQueue]):
    def __init__(
        self,
        store: Store,
        settings: ServerSettings,
        heartbeat: Heartbeat,
        background: Background,
        factory: GameFactory,
        words: Dictionaries,
        jobs: Jobs,
        ratings: Ratings,
    ) -> None:
        super().__init__(store, WAITING, QUEUE)
        self._heartbeat = heartbeat
        self._background = background
        self._factory = factory
        self._words = words
        self._house_pace_ms = settings.house_pace_ms
        self._jobs = jobs
        self._ratings = ratings
        self._patience_ms = int(settings.queue_patience * 1000)
        self._void_ms = int(settings.void_seconds * 1000)
        self._waits: dict[Waiter, _Wait] = {}
        self._turn = asyncio.Lock()
        self._wanted = self._done = 0
        self._waking = False

    async def enter(self, caller: Caller, waiter: Waiter, command: Queue) -> None:
        """After `unavailable` the socket may still be waiting, so the command is safe to repeat."""
        player, wait = caller.player, self._waits.get(waiter)
        claim = digest(f"{player.id} {command.ticket or secrets.token_hex(16)}")[:24]
        is_new = wait is None or bool(command.ticket and claim != wait.claim)
        dictionary = command.dictionary
        if dictionary is None:
            dictionary = wait.entry.dictionary if wait and not is_new else _USUAL_DICTIONARY
        await self._words.lengths(dictionary)
        if wait is None or is_new:
            await self._factory.admit(caller, None)
            skill = (await self._ratings.of(player.id)).mu
            entry = QueueEntry(player.public, skill, self._store.now(), (), dictionary=dictionary)
            wait = self._waits[waiter] = _Wait(claim, entry)
        elif dictionary != wait.entry.dictionary:
            wait.entry = replace(wait.entry, dictionary=dictionary, since=self._store.now())
        wait.entry = replace(wait.entry, bots=command.bots, house_bot=command.house_bot)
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
                await self.update(self._pair)
                self._done = wanted

    def _wake(self) -> None:
        async def sync() -> None:
            self._waking = False
            await self.sync()

        if not self._waking:
            self._waking = True
            self._background.start(sync())

    async def tick(self) -> None:
        node, queue = self._heartbeat.node, self.value or _EMPTY
        if self._waits or any(node in entry.nodes for entry in queue.tickets):
            await self.sync()
        self._tell_people()

    def _tell_people(self) -> None:
        """Only whether anybody else waits, not how many, so that an arrival seldom makes news."""
        tickets = (self.value or _EMPTY).tickets
        wanted = {entry.player.id: entry.dictionary for entry in tickets}
        kinds = Counter((entry.dictionary, entry.player.bot) for entry in tickets)
        for waiter, wait in self._waits.items():
            name = wait.entry.dictionary
            if wait.entry.player.bot or wanted.get(wait.entry.player.id) != name:
                continue
            if (company := Company(kinds[name, False] > 1, kinds[name, True] > 0)) != wait.company:
                wait.company = company
                waiter.accompanied(company)
            if not wait.offered and self._store.now() - wait.entry.since >= self._patience_ms:
                wait.offered = True
                waiter.offered(_house_bot_for(wait.entry.skill))

    async def _pair(self, change: Change, stored: StoredQueue | None) -> None:
        node, queue = self._heartbeat.node, stored or _EMPTY
        own = await self._still_waiting(queue)
        entries = pairing.merge(queue.tickets, own, node, self._heartbeat.alive)
        pairs = pairing.pair(entries, node, self._store.now(), self._patience_ms)
        for entry, rival in pairs:
            await self._match(change, entry, rival)
        if pairs:
            change.after(self._wake)
        if (after := StoredQueue(tuple(entries.values()))) != queue or pairs:
            self.put(change, after)

    async def _still_waiting(self, queue: StoredQueue) -> dict[str, QueueEntry]:
        """This node's entries, after telling those whose claim has left the queue for a match.

        A match changes the queue's stamp, so one made after this look spoils the commit.
        """
        waits = self._waits.copy()
        queued = {claim for entry in queue.tickets for _, claim in entry.holders}
        games = await self._outcomes(list({wait.claim for wait in waits.values()} - queued))
        own: dict[str, QueueEntry] = {}
        for waiter, wait in waits.items():
            if self._waits.get(waiter) is not wait:
                continue
            if wait.claim in games:
                del self._waits[waiter]
                waiter.matched(games[wait.claim])
                continue
            if not self._words.is_offered(wait.entry.dictionary):
                continue  # no game could be made for it, and to try would hold up the whole queue
            twin = own.get(wait.entry.player.id)
            if twin and twin.dictionary != wait.entry.dictionary:
                if twin.since > wait.entry.since:
                    continue
                twin = None
            holders = {(self._heartbeat.node, wait.claim), *(twin.holders if twin else ())}
            entry = twin if twin and twin.house_bot else wait.entry
            own[entry.player.id] = replace(entry, holders=tuple(sorted(holders)))
        return own

    async def _outcomes(self, claims: list[str]) -> dict[str, str]:
        """The game of each claim that has one. It exists by the time this returns."""
        notes = await MATCHED.read_each(self._store, claims)
        found = {claim: note.split() for claim, note in notes.items()}
        await asyncio.gather(*map(self._jobs.run, {job for job, _ in found.values()}))
        return {claim: game for claim, (_, game) in found.items()}

    async def _match(self, change: Change, entry: QueueEntry, rival: QueueEntry | None) -> None:
        """The game lives in another slot, so it is recorded here as a job and created after."""
        game, job = await self._game(entry, rival, self._store.now()), code_beside(QUEUE)
        change.put(JOB, job, CreateGame(game))
        for _, claim in (*entry.holders, *(rival.holders if rival else ())):
            MATCHED.set(change, claim, f"{job} {game.id}")

    async def _game(self, entry: QueueEntry, rival: QueueEntry | None, now: int) -> Game:
        seats = [Seat(t.player.id, t.player.name, t.player.bot, True) for t in (entry, rival) if t]
        if rival is None:
            pace = 0 if entry.player.bot else self._house_pace_ms
            seats.append(rules.house_seat(entry.house_bot or secrets.choice(BOT_NAMES), pace))
        bots = sum(seat.bot for seat in seats)
        options = replace((_PEOPLE, _WITH_A_BOT, _ONLY_BOTS)[bots], dictionary=entry.dictionary)
        blueprint = await self._factory.blueprint(options)
        game = blueprint.game(new_code(), seats[0], now, quick=True, rated=bots != 1)
        game = rules.ready(rules.join(game, seats[1], now), seats[0].id, now)
        return arrival.awaiting(game, self._void_ms)


def _house_bot_for(skill: float) -> str:
    return "random" if skill < 1400 else "frequency" if skill < 1650 else "expert"
