"""One server process: its services, wired together, started and stopped."""

import asyncio
import signal
import time
from collections.abc import Sequence
from contextlib import suppress

from wordrace.refusals import Unavailable
from wordrace.rules import Options
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.timers import POLL_SECONDS, Timers
from wordrace_server.realtime.hub import Hub
from wordrace_server.services.analysis.house_bots import HouseBots
from wordrace_server.services.analysis.reviews import Reviews
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.daily.dailies import Dailies
from wordrace_server.services.games.challenges import Challenges
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.live_game import Room, Rooms
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.matching.quick_match import QuickMatch
from wordrace_server.services.players.accounts import Players
from wordrace_server.services.players.history import Pasts
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.results.statistics import Tallies
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.services.words.sources import parse_spec
from wordrace_server.settings import ServerSettings
from wordrace_server.store.heartbeat import BEAT_SECONDS

_IDLE_SECONDS = 5
_FIRST_CLIENT_SECONDS = 10


class Node:
    def __init__(self, settings: ServerSettings, daily_order: Sequence[str] = ()) -> None:
        self.settings = settings
        self.context = context = Context(settings)
        self.players = Players(context)
        self.dictionaries = dictionaries = Dictionaries(context)
        self.rooms = rooms = Rooms(context)
        self.open_games = open_games = OpenGames(context)
        self.games = games = Games(context, rooms, dictionaries, open_games)
        self.ratings = ratings = Ratings(context)
        self.leaderboards = leaderboards = Leaderboards(context, ratings)
        self.tallies = tallies = Tallies(context, leaderboards)
        self.jobs = jobs = Jobs(context, rooms, open_games, tallies, ratings)
        self.puzzles = puzzles = Puzzles(context, dictionaries, daily_order)
        self.dailies = Dailies(context, puzzles, games, open_games, tallies)
        self.spoilers = spoilers = Spoilers(context, tallies)
        self.challenges = Challenges(context, games, open_games, spoilers)
        self.reviews = Reviews(games, dictionaries, spoilers)
        self.pasts = Pasts(
            context, rooms, open_games, jobs, tallies, ratings, leaderboards, puzzles
        )
        self.quick_match = QuickMatch(context, games, jobs, ratings)
        self.house_bots = HouseBots(context, dictionaries)
        self.timers = Timers(context, rooms, self.house_bots, jobs)
        self.hub = Hub(context, self.timers)
        rooms.on_change = self.hub.changed
        rooms.on_end = lambda game: jobs.start(game.id)
        self._own_dictionaries = [parse_spec(spec).name for spec in settings.dictionary]
        self.used_at = time.monotonic() + _FIRST_CLIENT_SECONDS

    async def create_game(self, caller: Caller, options: Options) -> tuple[Room, bool]:
        """The room, and whether its game is new: a daily may have been asked for before."""
        if options.mode != "daily":
            return await self.games.create(caller, options), True
        id, new = await self.dailies.play(caller, options)
        return self.rooms.get(id), new

    async def connect(self) -> None:
        """Enough for a tool that only reads and writes records."""
        await self.context.store.shards.open()
        await self.context.heartbeat.set_clock()

    async def start(self) -> None:
        context = self.context
        await self.connect()
        await self._beat()
        context.feed.start()
        await self.quick_match.start()
        context.background.every(BEAT_SECONDS, self._beat)
        context.background.every(POLL_SECONDS, self.timers.poll)
        if self.settings.exit_when_idle:
            context.background.every(0.5, self._exit_if_idle)

    async def stop(self) -> None:
        await self.context.background.close()
        self.house_bots.solver.close()
        self.reviews.solver.close()
        if self.context.heartbeat.node:
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self.context.heartbeat.stop(), 1)
        self.context.feed.close()
        self.context.store.shards.close()

    async def check_ready(self) -> None:
        """Raises `Unavailable` unless every Redis that holds games answers."""
        await self.timers.count()

    async def _beat(self) -> None:
        try:
            await self.context.heartbeat.beat()
            await self.dictionaries.offer(self._own_dictionaries)
            await self.dictionaries.refresh()
        finally:
            self.dictionaries.forget_what_is_stored()

    async def _exit_if_idle(self) -> None:
        if not self.hub.sockets and time.monotonic() - self.used_at > _IDLE_SECONDS:
            self.used_at = float("inf")
            signal.raise_signal(signal.SIGTERM)
