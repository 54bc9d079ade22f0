"""A bot, and the conditions of its games."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.loading import TIME_LIMIT, BotSpec
from wordrace_client.bots.turn import Turn


@dataclass(frozen=True)
class Trial:
    spec: BotSpec
    dictionary: Dictionary
    settings: Settings
    opener: str | None = None
    """Played for the bot as its first guess."""
    seed: int = 0
    time_limit: float = TIME_LIMIT
    cache_dir: Path | None = None
    retries: int = 0
    effort: int = 1
    forfeit: bool = False
    """A failure loses one game, and does not end the trial."""

    @property
    def repeats_itself(self) -> bool:
        """Only of a built-in bot is it known that one position always gets the same word."""
        return self.spec.kind == "builtin" and self.spec.name != "random"

    @property
    def finds_its_opener(self) -> bool:
        return self.repeats_itself and not self.opener

    def load(self) -> Bot:
        return self.spec.load(
            time_limit=self.time_limit,
            cache_dir=self.cache_dir,
            seed=self.seed,
            live=False,
            retries=self.retries,
            effort=self.effort,
        )

    def game_id(self, number: int, answer: str, repeated: bool = False) -> str:
        """It seeds all chance in the game, so a result does not depend on who plays which."""
        source = f"game {number}"
        # Only a built-in bot may be trusted with an id that follows from the seed or the answer.
        if self.spec.kind == "builtin":
            # An answer that is drawn again is a new game, or the same luck would count twice.
            source = f"{self.seed} {source if repeated else answer}"
        return hashlib.sha256(source.encode()).hexdigest()[:12]

    def turn(self, game: str, rows: tuple[Row, ...]) -> Turn:
        return Turn(game, self.settings, self.dictionary, rows)
