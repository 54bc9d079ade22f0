"""The moves of house bots. Their due times are in Redis, so any node can play the next one."""

from contextlib import suppress

from wordrace import rules
from wordrace.rules import Game, Seat
from wordrace_server.services.analysis.solver_pool import SolverPool
from wordrace_server.services.context import Context
from wordrace_server.services.games.live_game import NoSuchGame, Room
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.commits import Commit


class HouseBots:
    def __init__(self, context: Context, dictionaries: Dictionaries) -> None:
        self._context = context
        self._dictionaries = dictionaries
        # A move that finds the queue full stays due, and is tried again.
        self.solver = SolverPool(queue_limit=64, niceness=3)
        self._thinking: set[str] = set()

    def wake(self, room: Room) -> None:
        """Play the moves that are due, apart from the timer: a slow solver must stop no clock."""
        if room.id not in self._thinking and rules.house_bots_due(room.game, self._context.now()):
            self._thinking.add(room.id)
            self._context.background.start(self._play(room))

    async def _play(self, room: Room) -> None:
        try:
            with suppress(NoSuchGame):
                while seats := rules.house_bots_due(room.game, self._context.now()):
                    await self._move(room, seats[0])
        finally:
            self._thinking.discard(room.id)

    async def _move(self, room: Room, seat: Seat) -> None:
        """The solver is told only what a player knows: the word list, the settings and its rows."""
        settings = room.game.settings
        dictionary = await self._dictionaries.of(room.game)
        word = await self.solver.run(
            "choose",
            dictionary,
            bot=seat.house,
            rows=seat.rows,
            difficulty=settings.difficulty,
            max_guesses=settings.max_guesses,
            cache_dir=self._context.settings.cache_dir,
            quick=True,
        )

        async def decide(game: Game, now: int, commit: Commit) -> Game:
            return rules.guess(game, seat.id, word, dictionary, now, len(seat.rows) + 1)

        await room.change(decide)
