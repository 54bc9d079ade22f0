"""The quick-match queue: one document, which each node brings into line with its own sockets."""

import asyncio
import secrets
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import BOT_NAMES, Queue
from wordrace.refusals import Unavailable
from wordrace.rules import Game, Options, Seat
from wordrace_server.codes import code_beside, new_code
from wordrace_server.services import pairing
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.games import Games
from wordrace_server.services.jobs import Jobs
from wordrace_server.services.ratings import Ratings
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.keys import QUEUE
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import WAITING, CreateGame, Match, StoredQueue, Ticket
from wordrace_server.store.schedule import add_job

#: A match waits this long for a player whose node died before it could tell them.
_MATCH_KEPT_MS = 60_000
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
class _Place:
    ticket: Ticket
    #: Each socket, and whether it has had its offer.
    waiters: dict[Waiter, bool]


class QuickMatch(Mirror[StoredQueue]):
    def __init__(self, context: Context, games: Games, jobs: Jobs, ratings: Ratings) -> None:
        super().__init__(context.store, WAITING, QUEUE)
        self._context = context
        self._games = games
        self._jobs = jobs
        self._ratings = ratings
        self._patience_ms = int(context.settings.queue_patience * 1000)
        self._places: dict[str, _Place] = {}
        #: Matches that this node has told its players of, by player and game.
        self._told: set[tuple[str, str]] = set()
        self._turn = asyncio.Lock()
        self._wanted = self._done = 0
        self._waking = False

    async def start(self) -> None:
        await self._context.feed.follow(self)
        self._context.background.every(_TICK_SECONDS, self._tick)

    async def enter(self, caller: Caller, waiter: Waiter, command: Queue) -> None:
        player = caller.player
        await self._games.admit(player.id)
        skill = (await self._ratings.of(player.id)).mu
        ticket = Ticket(player.public, skill, self._context.now(), (self._context.heartbeat.node,))
        place = self._places.setdefault(player.id, _Place(ticket, {}))
        place.ticket = replace(place.ticket, bots=command.bots, house_bot=command.house_bot)
        place.waiters.setdefault(waiter, False)
        try:
            await self.sync()
        except Unavailable:
            self.forget(player.id, waiter)
            raise

    async def leave(self, player: str, waiter: Waiter) -> None:
        """If the match has been made already, the player is still told of it."""
        if (place := self._places.get(player)) and waiter in place.waiters:
            self.forget(player, waiter)
            for match in await self.sync():
                if match.player == player and (player, match.game) not in self._told:
                    await self._jobs.run(match.job)
                    waiter.matched(match.game)
                    self._told.add((player, match.game))

    def forget(self, player: str, waiter: Waiter) -> None:
        if (place := self._places.get(player)) and waiter in place.waiters:
            del place.waiters[waiter]
            if not place.waiters:
                del self._places[player]
            self._wake()

    def changed(self) -> None:
        if self._places and not self.committed_here:
            self._wake()

    async def sync(self) -> tuple[Match, ...]:
        """Commit this node's view of the queue. Callers that wait together share one commit."""
        wanted = self._wanted = self._wanted + 1
        async with self._turn:
            if self._done < wanted:
                wanted = self._wanted
                await self._commit()
                self._done = wanted
                await self._deliver()
        return self.value.matches if self.value else ()

    def _wake(self) -> None:
        async def sync() -> None:
            self._waking = False
            await self.sync()

        if not self._waking:
            self._waking = True
            self._context.background.start(sync())

    async def _tick(self) -> None:
        node, queue = self._context.heartbeat.node, self.value or StoredQueue()
        if self._places or self._told or any(node in t.nodes for t in queue.tickets):
            await self.sync()
        for place in self._places.values():
            waited = self._context.now() - place.ticket.since
            for waiter, offered in place.waiters.items():
                if not offered and not place.ticket.player.bot and waited >= self._patience_ms:
                    place.waiters[waiter] = True
                    waiter.offered(_house_bot_for(place.ticket.skill))

    async def _commit(self) -> None:
        node, alive = self._context.heartbeat.node, self._context.heartbeat.alive
        async for commit in Attempts():
            await self.refresh()
            queue, stamp, now = self.value or StoredQueue(), self.stamp, self._context.now()
            told = self._told.copy()
            matches = [kept for m in queue.matches if (kept := self._kept(m, told, now))]
            matched = {match.player for match in matches if node in match.nodes}
            own = {id: place.ticket for id, place in self._places.items() if id not in matched}
            tickets = pairing.merge(queue.tickets, own, node, alive)
            for ticket, rival in pairing.pair(tickets, node, now, self._patience_ms):
                matches += await self._match(commit, ticket, rival, now)
            after = StoredQueue(tuple(tickets.values()), tuple(matches))
            if after == queue or await self.commit(commit, stamp, after, None):
                self._told -= told
                return

    def _kept(self, match: Match, told: set[tuple[str, str]], now: int) -> Match | None:
        node = self._context.heartbeat.node
        if (match.player, match.game) in told:
            match = replace(match, nodes=tuple(n for n in match.nodes if n != node), delivered=True)
        elif match.player in self._places and not match.delivered and node not in match.nodes:
            match = replace(match, nodes=(*match.nodes, node))  # they have reconnected here
        elif match.player not in self._places and node in match.nodes:
            match = replace(match, nodes=tuple(n for n in match.nodes if n != node))
        done = match.delivered and not match.nodes
        return None if done or now - match.at > _MATCH_KEPT_MS else match

    async def _deliver(self) -> None:
        node = self._context.heartbeat.node
        matches = self.value.matches if self.value else ()
        mine = [m for m in matches if node in m.nodes and (m.player, m.game) not in self._told]
        await asyncio.gather(*map(self._jobs.run, {match.job for match in mine}))
        for match in mine:
            if place := self._places.pop(match.player, None):
                self._told.add((match.player, match.game))
                for waiter in place.waiters:
                    waiter.matched(match.game)

    async def _match(
        self, commit: Commit, ticket: Ticket, rival: Ticket | None, now: int
    ) -> list[Match]:
        """The game lives in another slot, so it is recorded here as a job and created after."""
        game = await self._game(ticket, rival, now)
        job = code_beside(QUEUE)
        add_job(commit, self._context.keys, job, CreateGame(game), now)
        return [Match(t.player.id, game.id, job, t.nodes, now) for t in (ticket, rival) if t]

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
