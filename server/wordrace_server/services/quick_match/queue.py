"""Quick match. Each node brings its players' places into line with its sockets, a few at a time."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from itertools import islice

from msgspec.structs import replace

from wordrace.protocol import Company, Queue
from wordrace_server.live.jobs import Jobs
from wordrace_server.process.background import Background
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, digest
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.limits import Limits
from wordrace_server.services.quick_match import pairing, pools, rotation
from wordrace_server.services.quick_match.terms import Terms
from wordrace_server.services.quick_match.waits import Wait, Waiter, Waits, entries_of
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.collections import Listener
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.records import JOB, MATCHED, QUEUE, QUEUE_BELL, CreateGame, QueueEntry

TICK_SECONDS = 0.25
#: The most players that one commit is made for, and that a tick looks at without a reason.
_PER_COMMIT, _PER_TICK = 32, 16
_USUAL_DICTIONARY = "en"
_LONGEST_NAP = 30


class QuickMatch:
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
        limits: Limits,
    ) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._background = background
        self._factory = factory
        self._terms = Terms(settings, factory, words)
        self._words = words
        self._jobs = jobs
        self._ratings = ratings
        self._limits = limits
        self._patience_ms = int(settings.queue_patience * 1000)
        self._waits = Waits()
        self._turn = asyncio.Lock()
        #: The players to look at now, in order, and those to look at on the next tick.
        self._due: dict[str, None] = {}
        self._unsettled: set[str] = set()

    def listener(self) -> Listener:
        return QUEUE_BELL.listener(self._store, self._heartbeat.node, self._wake)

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
            rest = await self._limits.ladder_rest(player.id, caller.address) if player.bot else 0
            if not rest:
                await self._factory.admit(caller, None)
            skill = (await self._ratings.of(player.id)).mu
            entry = QueueEntry(player.public, skill, self._store.now(), (), dictionary=dictionary)
            if rest:
                await rotation.note_rest(self._store, entry, rest, self._patience_ms)
            elif player.bot:
                entry = await rotation.in_turn(self._store, entry, self._patience_ms)
            self._waits.add(wait := Wait(waiter, claim, entry, resting=rest > 0))
            if rest:
                self._background.start(self._rest(caller, wait, rest))
        elif dictionary != wait.entry.dictionary:
            wait.entry = replace(wait.entry, dictionary=dictionary, since=self._store.now())
        wait.entry = replace(wait.entry, bots=command.bots, house_bot=command.house_bot)
        await self._look_at([player.id])

    async def _rest(self, caller: Caller, wait: Wait, seconds: int) -> None:
        """Keep a bot out of the queue until its allowance has room for a game."""
        bot = caller.player.id

        async def wake() -> None:
            nonlocal seconds
            if seconds := await self._limits.ladder_rest(bot, caller.address):
                await rotation.note_rest(self._store, wait.entry, seconds, self._patience_ms)
            else:
                entry = await rotation.in_turn(self._store, wait.entry, self._patience_ms)
                wait.entry, wait.resting = entry, False
                await self._limits.count_game(bot, caller.address, True)
                self._wake([bot])

        wait.waiter.rests(seconds)
        while seconds:
            await asyncio.sleep(min(seconds, _LONGEST_NAP))
            if self._waits.get(wait.waiter) is not wait:
                return
            await self._background.persist(wake)

    async def leave(self, waiter: Waiter) -> None:
        """If the match has been made already, the player is still told of it."""
        if wait := self._waits.pop(waiter):
            await self._look_at([wait.entry.player.id])
            for outcome in (await MATCHED.read_each(self._store, [wait.claim])).values():
                job, game = outcome.split()
                await self._jobs.run(job)
                waiter.matched(game)

    def forget(self, waiter: Waiter) -> None:
        if wait := self._waits.pop(waiter):
            self._wake([wait.entry.player.id])

    async def tick(self) -> None:
        """Widens windows, and makes up for lost messages and arrivals that missed each other."""
        players = [*self._due, *self._unsettled, *self._waits.next_in_turn(_PER_TICK)]
        self._unsettled.clear()
        if players:
            await self._look_at(players)

    def _wake(self, players: Collection[str]) -> None:
        self._background.start(self._look_at(players))

    async def _look_at(self, players: Collection[str]) -> None:
        """Commit what is to be done for them. Callers that wait together share one commit."""
        self._due.update(dict.fromkeys(players))
        async with self._turn:
            while not self._due.keys().isdisjoint(players):
                some = list(islice(self._due, _PER_COMMIT))
                for player in some:
                    del self._due[player]
                try:
                    await self._store.update(partial(self._pair, some))
                except BaseException:
                    self._due.update(dict.fromkeys(some))
                    raise

    async def _pair(self, players: list[str], change: Change) -> None:
        node, alive = self._heartbeat.node, self._heartbeat.alive
        seeking = [wait.entry for wait in self._waits.unmatched(players)]
        near = await pools.read(self._store, change, players, seeking)
        waits, spent = await self._still_waiting(near)
        entries = pairing.merge(
            near.entries,
            entries_of(waits, node),
            node,
            lambda holder, claim: alive(holder) and claim not in spent,
        )
        hidden = any(id not in entries and id not in players for _, id in near.listed)
        pairs = pairing.pair(entries, players, node, self._store.now(), self._patience_ms)
        for entry, rival in pairs:
            await self._match(change, near, entry, rival)
        changed = near.save(entries)
        change.after(partial(self._ring, changed))
        if hidden:  # there may be rivals behind those that have just been cleared away
            change.after(partial(self._wake, players))
        else:
            change.after(partial(self._follow_up, players, entries, changed))

    async def _still_waiting(self, near: pools.Neighbourhood) -> tuple[list[Wait], Collection[str]]:
        """This node's waits in a neighbourhood, and the claims there that have had their match.

        A match changes the stamp of `WAITING`, so one made after this look spoils the commit.
        """
        waits = self._waits.unmatched(near.places)
        claims = {wait.claim for wait in waits}.union(*(entry.claims for entry in near.entries))
        outcomes = await MATCHED.read_each(self._store, claims)
        waiting = []
        for wait in waits:
            if self._waits.get(wait.waiter) is not wait:
                continue
            if wait.claim in outcomes:
                job, game = outcomes[wait.claim].split()
                self._announce([wait], job, game)
            elif self._words.is_offered(wait.entry.dictionary):
                waiting.append(wait)
            else:
                self._waits.pop(wait.waiter)
                wait.waiter.withdrawn()
        return waiting, outcomes

    async def _match(
        self, change: Change, near: pools.Neighbourhood, entry: QueueEntry, rival: QueueEntry | None
    ) -> None:
        """The game lives in another slot, so it is recorded here as a job and created after."""
        game, job = await self._terms.game(entry, rival, self._store.now()), code_beside(QUEUE)
        pair = [entry, rival] if rival else [entry]
        claims = {claim for each in pair for claim in each.claims}
        change.put(JOB, job, CreateGame(game))
        for claim in claims:
            MATCHED.set(change, claim, f"{job} {game.id}")
        if rival and entry.player.bot and rival.player.bot:
            rotation.note_meeting(change, entry.player.id, rival.player.id)
        near.spend()

        def announce() -> None:
            waits = self._waits.unmatched(each.player.id for each in pair)
            self._announce([wait for wait in waits if wait.claim in claims], job, game.id, pair)

        change.after(announce)

    def _announce(
        self, waits: list[Wait], job: str, game: str, pair: Iterable[QueueEntry] = ()
    ) -> None:
        """Create the game, and then tell these waits and the other nodes of `pair`."""

        async def announce() -> None:
            await self._jobs.run(job)
            self._ring(pair)
            for wait in waits:
                if self._waits.get(wait.waiter) is wait:
                    self._waits.pop(wait.waiter)
                    wait.waiter.matched(game)

        for wait in waits:
            wait.matched = True
        self._background.start(self._background.persist(announce))

    def _ring(self, entries: Iterable[QueueEntry]) -> None:
        """Have the other nodes that hold these entries look at them."""
        players = defaultdict(list)
        for entry in entries:
            for node in entry.nodes - {self._heartbeat.node}:
                players[node].append(entry.player.id)
        for node, ids in players.items():
            self._background.start(QUEUE_BELL.ring(self._store, node, ids))

    def _follow_up(
        self, players: list[str], entries: dict[str, QueueEntry], changed: list[QueueEntry]
    ) -> None:
        """People whose places are at rest hear whether anybody else waits, but not how many."""
        kinds = Counter((entry.dictionary, entry.player.bot) for entry in entries.values())
        moved = {entry.player.id for entry in changed}
        for wait in self._waits.unmatched(players):
            player, name = wait.entry.player, wait.entry.dictionary
            entry = entries.get(player.id)
            if entry is None or entry.partner or player.id in moved:
                self._unsettled.add(player.id)
            elif entry.dictionary == name and not player.bot:
                self._tell(wait, Company(kinds[name, False] > 1, kinds[name, True] > 0))

    def _tell(self, wait: Wait, company: Company) -> None:
        if company != wait.company:
            wait.company = company
            wait.waiter.accompanied(company)
        if not wait.offered and self._store.now() - wait.entry.since >= self._patience_ms:
            wait.offered = True
            wait.waiter.offered(_house_bot_for(wait.entry.skill))


def _house_bot_for(skill: float) -> str:
    return "random" if skill < 1400 else "frequency" if skill < 1650 else "expert"
