"""The moves of house bots. Their due times are in Redis, so any node can play the next one."""

from wordrace import rules
from wordrace.rules import Game, Seat
from wordrace_server.services.context import Context
from wordrace_server.services.dictionaries import Dictionaries
from wordrace_server.services.rooms import Room
from wordrace_server.services.solver_pool import SolverPool
from wordrace_server.store.commits import Commit


class HouseBots:
    def __init__(self, context: Context, dictionaries: Dictionaries) -> None:
        self._context = context
        self._dictionaries = dictionaries
        # A move that finds the queue full stays due, and is tried again.
        self.solver = SolverPool(queue_limit=64)

    async def move(self, room: Room, seat: Seat) -> None:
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
