"""The moves of house bots. Their due times are in Redis, so any node can play the next one."""

from contextlib import suppress
from pathlib import Path

from wordrace import rules
from wordrace.rules import Seat, timing
from wordrace.rules.game import Game
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.process.background import Background
from wordrace_server.services.analysis.solver_pool import SolverPool
from wordrace_server.services.games.live_game import LiveGame, LiveGames
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change


class HouseBots:
    def __init__(
        self,
        live: LiveGames,
        background: Background,
        dictionaries: Dictionaries,
        cache_dir: Path | None,
    ) -> None:
        self._now = live.store.now
        self._background = background
        self._cache_dir = cache_dir
        self._dictionaries = dictionaries
        # Hosts take turns. A move that finds a queue full stays due, and is tried again.
        self.solver = SolverPool(queue_limit=64, niceness=3)
        self._thinking: set[str] = set()
        live.on_due.append(self._wake)

    def _wake(self, live: LiveGame) -> None:
        """Play the moves that are due, apart from the timer: a slow solver must stop no clock."""
        if live.id not in self._thinking and timing.house_bots_due(live.state, self._now()):
            self._thinking.add(live.id)
            self._background.start(self._play(live))

    async def _play(self, live: LiveGame) -> None:
        try:
            with suppress(NoSuchRecord):
                while seats := timing.house_bots_due(live.state, self._now()):
                    await self._move(live, seats[0])
        finally:
            self._thinking.discard(live.id)

    async def _move(self, live: LiveGame, seat: Seat) -> None:
        """The solver is told only what a player knows: the word list, the settings and its rows."""
        settings = live.state.settings
        dictionary = await self._dictionaries.of(live.state)
        word = await self.solver.run(
            [live.state.host],
            "choose",
            dictionary,
            bot=seat.house,
            rows=seat.rows,
            difficulty=settings.difficulty,
            max_guesses=settings.max_guesses,
            cache_dir=self._cache_dir,
            quick=True,
        )

        async def decide(game: Game, change: Change) -> Game:
            return rules.guess(game, seat.id, word, dictionary, change.now, len(seat.rows) + 1)

        await live.change(decide)
