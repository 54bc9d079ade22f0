"""One server process: its services, wired together, started and stopped."""

import asyncio
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from wordrace.protocol import Player
from wordrace.refusals import Unavailable
from wordrace.rules import Options
from wordrace.rules.spelling import Word
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.records import LiveRecords
from wordrace_server.live.timers import POLL_SECONDS, Timers
from wordrace_server.process.background import Background
from wordrace_server.services.analysis.house_bots import HouseBots
from wordrace_server.services.analysis.reviews import Reviews
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.playing import Playing
from wordrace_server.services.challenges.pupils import Pupils
from wordrace_server.services.challenges.setting import Setting
from wordrace_server.services.challenges.showing import Showing
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.daily.dailies import Dailies
from wordrace_server.services.destinations import Destinations
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.games.live_game import LiveGame
from wordrace_server.services.games.names import Names
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.leagues.rosters import Rosters
from wordrace_server.services.leagues.tables import LeagueTables
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.commands import Matches
from wordrace_server.services.matches.live_match import LiveMatch
from wordrace_server.services.matches.memberships import Memberships
from wordrace_server.services.matches.rounds import Rounds
from wordrace_server.services.matches.setting_up import Setup
from wordrace_server.services.matches.word_supply import WordSupply
from wordrace_server.services.migrations import BEFORE_A_NAME_CHANGES, migrate
from wordrace_server.services.oversight.live_things import LiveThings
from wordrace_server.services.oversight.nodes import Reporter, daily_settings
from wordrace_server.services.players.accounts import Players
from wordrace_server.services.players.deletion import Deletion
from wordrace_server.services.players.entrance import Entrance
from wordrace_server.services.players.history import History
from wordrace_server.services.players.persons import Persons
from wordrace_server.services.players.succession import Succession
from wordrace_server.services.quick_match.queue import TICK_SECONDS, QuickMatch
from wordrace_server.services.reports.exports import Exports
from wordrace_server.services.reports.ledgers import Ledgers
from wordrace_server.services.residents import Residents
from wordrace_server.services.results.bots import Bots
from wordrace_server.services.results.counting import Results
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.services.results.statistics import Statistics
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.services.words.lists import Lists
from wordrace_server.services.words.sources import parse_spec
from wordrace_server.settings import ServerSettings
from wordrace_server.store.commits import Store
from wordrace_server.store.continuity import Continuity
from wordrace_server.store.heartbeat import BEAT_SECONDS, Heartbeat
from wordrace_server.store.records import GAME, MATCH, PLAYER
from wordrace_server.store.redis.feed import Feed

_IDLE_SECONDS = 5
_FIRST_CLIENT_SECONDS = 10


class Node:
    def __init__(self, settings: ServerSettings, daily_order: Sequence[Word] = ()) -> None:
        self.settings = settings
        self.background = background = Background()
        self.store = store = Store(settings)
        self.feed = feed = Feed(store.shards, background)
        self.heartbeat = heartbeat = Heartbeat(store)
        self.timers = timers = Timers(store, background)
        self.jobs = jobs = Jobs(store, timers)
        self.limits = limits = Limits(settings, store, heartbeat)
        self.players = Players(store, settings, limits)
        self.dictionaries = words = Dictionaries(store)

        kept_ms, home = settings.game_ms, (store, feed, heartbeat, timers, background)
        live_game = partial(LiveGame, jobs=jobs, dictionaries=words, settings=settings)
        self.live_games = live = LiveRecords(GAME, live_game, *home)
        self.open_games = open_games = OpenGames(store, settings)
        factory = GameFactory(store, limits, words, live, open_games, jobs, settings.away_ms)
        self.residents = residents = Residents(store, heartbeat, background)
        self.games = games = Games(
            live, factory, words, open_games, residents, limits, settings.house_pace_ms
        )
        self.spoilers = spoilers = Spoilers(store)
        self.puzzles = puzzles = Puzzles(store, settings, words, daily_order)

        supply = WordSupply(store, words)
        self.lists = Lists(store, limits)
        setup = Setup(words, supply, self.lists)
        rounds = Rounds(live, factory, supply, limits)
        live_match = partial(LiveMatch, rounds=rounds, words=supply, settings=settings)
        self.live_matches = LiveRecords(MATCH, live_match, *home)
        self.memberships = memberships = Memberships(self.live_matches)
        self.matches = matches = Matches(
            self.live_matches, rounds, setup, memberships, residents, limits, settings
        )
        self.setting = Setting(store, limits, games, factory, setup, words, spoilers, settings)
        self.playing = Playing(store, limits, factory)
        self.pupils = pupils = Pupils(store, limits)
        self.challenges = Showing(store, limits, spoilers)
        self.ledgers = Ledgers(store, limits, matches, self.challenges)
        self.exports = Exports()
        self.destinations = Destinations(store, limits)

        self.names = names = Names(
            store, games, (memberships.rename, pupils.rename_everywhere), jobs, kept_ms
        )
        self._migrate = partial(migrate, store, settings, BEFORE_A_NAME_CHANGES)
        self.dailies = Dailies(
            store, puzzles, factory, words, names, bool(settings.identity_header)
        )
        ratings = Ratings(store)
        self.leaderboards = leaderboards = Leaderboards(store, settings.leaderboards)
        statistics = Statistics(store, leaderboards, names, kept_ms)
        results = Results(live, open_games, matches, jobs, statistics, ratings, names)
        self.rosters = rosters = Rosters(store, settings, limits, words)
        self.league_tables = LeagueTables(store, rosters, puzzles, results)
        self.history = History(store, games, results, statistics, ratings, leaderboards, puzzles)
        self.deletion = Deletion(
            store,
            games,
            open_games,
            memberships,
            pupils,
            rosters,
            results,
            ratings,
            names,
            self._migrate,
        )
        succession = Succession(
            store, self.deletion, self.dailies, factory, results, leaderboards, rosters
        )
        self.persons = Persons(store, limits, self.players, self.deletion, succession)
        self.entrance = Entrance(settings, self.players, self.persons)
        timers.handle(PLAYER, lambda id: partial(self._finish_change_of_player, id))
        self.quick_match = QuickMatch(
            store, settings, heartbeat, background, factory, words, jobs, ratings, limits
        )
        self.bots = Bots(store, residents, ratings, leaderboards, kept_ms)
        self.reviews = Reviews(games, words, spoilers)
        self.house_bots = HouseBots(live, background, words, settings.cache_dir)

        self.live_things = LiveThings(store, live, self.live_matches)
        self._reporter = Reporter(
            store, daily_settings(settings, daily_order), lambda: self.sockets
        )
        self._continuity = Continuity(store, self.feed.read_again)
        self._own_dictionaries = [parse_spec(spec).name for spec in settings.dictionary]
        self.sockets = 0
        self.used_at = time.monotonic() + _FIRST_CLIENT_SECONDS

    async def create_game(self, caller: Caller, options: Options) -> tuple[LiveGame, bool]:
        """The game, and whether it is new: a daily may have been asked for before."""
        async with self.open_games.turns.of(caller.player.id):
            if options.mode != "daily":
                return await self.games.create(caller, options), True
            id, new = await self.dailies.play(caller, options)
        return self.live_games.get(id), new

    async def rename(self, id: str, name: str, *, by_admin: bool = False) -> Player:
        await self._migrate()
        player = await self.players.rename(id, name, by_admin=by_admin)
        await self.names.spread(id)
        return player

    async def connect(self) -> None:
        """Enough for a tool that only reads and writes records."""
        await self.store.shards.open()
        await self.store.clock.set()

    async def start(self) -> None:
        await self.connect()
        await self._beat()
        self.feed.start()
        await self.feed.follow(self.quick_match.listener())
        await self.feed.follow(self.residents.listener())
        self.background.every(BEAT_SECONDS, self.residents.beat)
        self.background.every(BEAT_SECONDS, self.limits.report)
        self.background.every(TICK_SECONDS, self.quick_match.tick)
        self.background.every(BEAT_SECONDS, self._beat)
        self.background.every(POLL_SECONDS, self.timers.poll)
        if self.settings.exit_when_idle:
            self.background.every(0.5, self._exit_if_idle)

    async def stop(self) -> None:
        await self.background.close()
        self.house_bots.solver.close()
        self.reviews.solver.close()
        self.exports.close()
        if self.heartbeat.node:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(1):
                    await self.heartbeat.stop()
                    await self._reporter.withdraw(self.heartbeat.node)
        self.feed.close()
        self.store.shards.close()

    async def check_ready(self) -> None:
        """Raises `Unavailable` unless every Redis that holds games would take a write."""
        await self.store.check_writable()

    async def _finish_change_of_player(self, id: str) -> None:
        player = await self.store.read(PLAYER, id)
        await (self.names.spread if player and not player.deleted_at else self.deletion.finish)(id)

    async def _beat(self) -> None:
        try:
            await self.heartbeat.beat()
            await self._continuity.check()
            self.puzzles.follow(self._continuity.identity)
            await self._reporter.report(self.heartbeat.node)
            await self.dictionaries.offer(self._own_dictionaries)
            await self.dictionaries.refresh()
        finally:
            self.dictionaries.forget_what_is_stored()

    async def _exit_if_idle(self) -> None:
        if not self.sockets and time.monotonic() - self.used_at > _IDLE_SECONDS:
            self.used_at = float("inf")
            signal.raise_signal(signal.SIGTERM)
