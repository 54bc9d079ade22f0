"""The solver's bots behind the common interface."""

from importlib import import_module
from pathlib import Path
from random import Random

from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotCrashed
from wordrace_client.bots.threads import in_thread
from wordrace_client.bots.turn import Turn


class BuiltInBot(Bot):
    """In `live` play it answers quickly, in a thread. A benchmark has no socket to serve."""

    def __init__(
        self, name: str, live: bool, seed: int | None, cache_dir: Path | None, effort: int
    ) -> None:
        super().__init__(name, time_limit=None)
        self._live = live
        self._seed = seed
        self._cache_dir = cache_dir
        self._effort = effort

    async def _think(self, turn: Turn) -> object:
        return await in_thread(lambda: self.call(turn)) if self._live else self.call(turn)

    def load(self) -> None:
        """So that the solver's start is not on the clock of the first turn."""
        import_module("wordrace.solver")

    def call(self, turn: Turn) -> str:
        from wordrace.solver import NoWordFits, choose

        seed = self._seed
        if seed is not None and self.name == "random":
            seed = Random(f"{seed} {turn.game}").getrandbits(64)
        try:
            return choose(
                self.name,
                turn.dictionary,
                turn.rows,
                difficulty=turn.settings.difficulty,
                max_guesses=turn.settings.max_guesses,
                seed=seed,
                cache_dir=self._cache_dir,
                quick=self._live,
                effort=self._effort,
            )
        except NoWordFits:
            raise BotCrashed(self.name, "knows no word that fits", turn) from None
