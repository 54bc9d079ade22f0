"""One bot playing offline games, in one process."""

import hashlib
import random
from dataclasses import dataclass
from pathlib import Path

from wordrace.rules import Row, Settings, score
from wordrace.words import Dictionary
from wordrace_client.bots.bench.results import Played
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotError
from wordrace_client.bots.loading import TIME_LIMIT, BotSpec
from wordrace_client.bots.turn import Turn


@dataclass(frozen=True)
class Trial:
    """A bot and the conditions of its games. `opener` is played for it as the first guess."""

    spec: BotSpec
    dictionary: Dictionary
    settings: Settings
    opener: str | None = None
    seed: int = 0
    time_limit: float = TIME_LIMIT
    cache_dir: Path | None = None

    def load(self) -> Bot:
        return self.spec.load(
            time_limit=self.time_limit, cache_dir=self.cache_dir, seed=self.seed, live=False
        )

    def turn(self, game: str, rows: tuple[Row, ...]) -> Turn:
        return Turn(game, self.settings, self.dictionary, rows)

    async def play(self, bot: Bot, answer: str) -> Played:
        # The id seeds all chance in the game, so a result does not depend on who plays which.
        game = hashlib.sha256(f"{self.seed} {answer}".encode()).hexdigest()[:12]
        if self.spec.kind == "file":
            random.seed(game)
        rows: tuple[Row, ...] = ()
        word = None
        try:
            while word != answer and len(rows) < self.settings.max_guesses:
                word = (not rows and self.opener) or await bot.guess(self.turn(game, rows))
                rows += (Row(word, score(word, answer)),)
        except BotError as error:
            error.answer = answer
            raise
        finally:
            bot.forget(game)
        return Played(answer, tuple(row.word for row in rows))
