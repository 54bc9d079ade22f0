"""The games that the options ask for, which are the same for every bot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import click

from wordrace.rules import Settings, tiles
from wordrace.words import Dictionary
from wordrace_cli.options.offline import Offline
from wordrace_client.bots import BotSpec
from wordrace_client.bots.bench.schedule import drawn, secret_seed, shuffled
from wordrace_client.bots.bench.transcript import Transcript
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.local.home import cache_dir


@dataclass(frozen=True)
class Plan:
    offline: Offline
    dictionary: Dictionary
    opener: str | None
    sample: int | None
    draw: int | None
    seed: int
    time_limit: float
    retries: int
    forfeit: bool
    timed: bool = True
    """False if the bots are language models, to which `time_limit` means nothing."""

    @cached_property
    def settings(self) -> Settings:
        words = self.dictionary
        return Settings(
            dictionary=words.name,
            length=words.length,
            language=words.spelling.language,
            **self.offline.rules,
        )

    @cached_property
    def answers(self) -> list[str]:
        if self.draw:
            return drawn(self.dictionary.answers, self.seed, self.draw)
        return shuffled(self.dictionary.answers, self.seed, self.sample)

    def trial(self, spec: BotSpec) -> Trial:
        return Trial(
            spec,
            self.dictionary,
            self.settings,
            opener=self.opener,
            seed=self.seed,
            time_limit=self.time_limit,
            cache_dir=cache_dir(),
            retries=self.retries,
            effort=self.offline.effort,
            forfeit=self.forfeit,
        )

    def in_words(self) -> str:
        games, listed = len(self.answers), len(self.dictionary.answers)
        some = f"{games:,} drawn from " if self.draw else f"{games:,} of " if games < listed else ""
        return (
            f"Answers: {some}{listed:,}. Allowed words: {len(self.dictionary.guesses):,}."
            f" Rules: {self.settings.difficulty}, limit {self.settings.max_guesses}"
            + (f", opener {self.dictionary.spelt(self.opener)}" if self.opener else "")
            + (f", retries {self.retries}" if self.retries else "")
            + (f", {self.time_limit:g} s a guess." if self.forfeit and self.timed else ".")
        )

    def seed_in_words(self) -> str:
        return f"Seed: {self.seed}."

    def for_transcript(self) -> dict[str, Any]:
        """Beside the seed, all that a finished game depends on."""
        return {
            "the word list": self.dictionary.hash,
            "the difficulty": self.settings.difficulty,
            "--max-guesses": self.settings.max_guesses,
            "--opener": self.opener,
            "--sample": self.sample,
            "--draw": self.draw,
            "--retries": self.retries,
            "--effort": self.offline.effort,
            "--forfeit": self.forfeit,
            # Without forfeits, a timeout finishes no game, and the run may go on with more time.
            "--time-limit": self.time_limit if self.forfeit else None,
        }


def default_seed(transcript: Transcript | None, contest: bool, secret: bool) -> int:
    """An earlier run's, or a secret one, or else 0 so that an author's runs can be compared."""
    if transcript is None or transcript.seed is None:
        return secret_seed() if contest or secret else 0
    if contest and transcript.seed == 0:
        raise click.ClickException(
            "This run is a contest, but its transcript has the seed 0, which any bot can know."
            " Name another file, or add --seed 0 to go on with this one."
        )
    return transcript.seed


def checked_opener(typed: str | None, dictionary: Dictionary) -> str | None:
    if typed is None:
        return None
    if (opener := dictionary.fold(typed)) not in dictionary:
        fault = "is not in the word list"
        if len(tiles(opener)) != dictionary.length:
            fault = f"must have {dictionary.length} letters"
        raise click.ClickException(f"The opener {opener!r} {fault}")
    return opener
