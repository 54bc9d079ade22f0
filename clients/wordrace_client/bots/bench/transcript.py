"""Every turn of a run as JSON lines, from which an interrupted run goes on."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from wordrace.rules import score
from wordrace_client.bots.bench.moves import Failure, Move, Played
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.loading import BotSpec
from wordrace_client.bots.turn import Refused
from wordrace_client.bots.usage import Sampling, Usage

_START = '{"type": "run"'
OPENING = "|".join([_START, *(rf"{_START[:cut]}\Z" for cut in range(len(_START)))])
"""A pattern for how a transcript begins. It may have been cut short anywhere."""
# Not `asdict`, whose deep copy takes longer than a quick bot's turn.
_ENCODER = json.JSONEncoder(default=vars)


class TranscriptError(Exception):
    """The file is damaged, or belongs to another run."""


@dataclass(frozen=True)
class _Run:
    type: Literal["run"]
    seed: int
    settings: dict[str, Any]


@dataclass(frozen=True)
class _Turn:
    type: Literal["turn"]
    bot: str
    source: str | None
    game: int
    answer: str
    row: int
    word: str | None
    marks: str | None
    seconds: float | None
    refused: tuple[Refused, ...]
    failure: Failure | None
    sampling: Sampling | None = None
    usage: Usage | None = None


class Transcript:
    """`earlier` is what the file called `name` holds already."""

    def __init__(self, name: str, earlier: bytes, redo: tuple[str, ...] = ()) -> None:
        self._name = name
        self._append: Callable[[bytes], None]
        self._redo = redo
        """The causes of forfeits whose games are played again."""
        self._run: _Run | None = None
        self._games: dict[tuple[str, str | None], dict[int, Played]] = defaultdict(dict)
        """For each version of each bot."""
        self._sources: dict[BotSpec, str | None] = {}
        self._samplings: dict[str, Sampling] = {}
        self.sound_bytes = len(earlier)
        """How much of the file to keep: all but a last line that was cut short."""
        self._read(earlier.split(b"\n"))
        self._needs_newline = earlier[: self.sound_bytes][-1:] not in (b"", b"\n")

    @property
    def seed(self) -> int | None:
        return self._run.seed if self._run else None

    @property
    def draw(self) -> int | None:
        games = self._run.settings.get("--draw") if self._run else None
        return games if isinstance(games, int) else None

    def check(self, seed: int, settings: dict[str, Any], specs: Sequence[BotSpec] = ()) -> None:
        """`settings` are all that a result depends on, each under the name that a user knows."""
        if self._run:
            before = {"--seed": self._run.seed, **self._run.settings}
            now = {"--seed": seed, **settings}
            for spec in specs:
                if spec.sampling and (sampling := self._samplings.get(spec.name)):
                    before |= _flags(spec.name, sampling)
                    now |= _flags(spec.name, spec.sampling)
            differences = [
                f"{name} was {_shown(before.get(name))} and is now {_shown(value)}"
                for name, value in now.items()
                if before.get(name) != value
            ]
            if differences:
                raise TranscriptError(
                    f"{self._name} is the transcript of a run with other settings:"
                    f" {'; '.join(differences)}. Use the same settings, or name another file."
                )

    def begin(self, seed: int, settings: dict[str, Any], append: Callable[[bytes], None]) -> None:
        """`append` adds to a file that holds the `sound_bytes`."""
        self._append = append
        if self._needs_newline:
            append(b"\n")
        if not self._run:
            self._write(_Run("run", seed, settings))

    def finished(self, trial: Trial) -> list[Played]:
        """The games of this version of the bot that need not be played again."""
        return [
            game
            for game in self._games[trial.spec.name, self._source(trial.spec)].values()
            if game.is_over(trial.settings.max_guesses)
            and (not game.failure or (trial.forfeit and game.failure.cause not in self._redo))
        ]

    def has_changed(self, spec: BotSpec) -> bool:
        """Whether some of the bot's turns were played by another version of its file."""
        return any(bot == spec.name and was != self._source(spec) for bot, was in self._games)

    def record(self, trial: Trial, game: Played) -> None:
        """Add the last move of `game`."""
        move = game.moves[-1]
        turn = _Turn(
            type="turn",
            bot=trial.spec.name,
            source=self._source(trial.spec),
            game=game.number,
            answer=game.answer,
            row=len(game.moves),
            word=move.word,
            marks=move.word and score(move.word, game.answer),
            seconds=move.seconds,
            refused=move.refused,
            failure=move.failure,
            sampling=trial.spec.sampling,
            usage=move.usage,
        )
        self._write(turn)

    def _read(self, lines: list[bytes]) -> None:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                if self._run:
                    self._take(msgspec.convert(json.loads(line), _Turn))
                else:
                    self._run = msgspec.convert(json.loads(line), _Run)
            except ValueError:
                if number < len(lines):
                    fault = "is damaged. Delete that line, and its game is played again."
                    raise TranscriptError(f"Line {number} of {self._name} {fault}") from None
                self.sound_bytes -= len(line)

    def _take(self, turn: _Turn) -> None:
        games = self._games[turn.bot, turn.source]
        if turn.sampling:
            self._samplings[turn.bot] = turn.sampling
        # A game that was interrupted begins again at row 1. One that lacks a row is played again.
        known = games.pop(turn.game, None)
        earlier = known.moves if known and turn.row > 1 else ()
        if turn.row == len(earlier) + 1:
            move = Move(turn.word, turn.seconds, turn.refused, turn.failure, turn.usage)
            games[turn.game] = Played(turn.game, turn.answer, (*earlier, move))

    def _source(self, spec: BotSpec) -> str | None:
        if spec.kind == "llm":
            return "llm"  # A model may have the name of a built-in bot.
        if spec.kind == "file" and spec not in self._sources:
            with suppress(OSError):
                self._sources[spec] = hashlib.sha256(Path(spec.name).read_bytes()).hexdigest()[:12]
        return self._sources.get(spec)

    def _write(self, line: _Run | _Turn) -> None:
        self._append(_ENCODER.encode(line).encode() + b"\n")


def _flags(model: str, sampling: Sampling) -> dict[str, object]:
    named = asdict(sampling).items()
    return {f"--llm-{name.replace('_', '-')} of {model}": value for name, value in named}


def _shown(value: object) -> str:
    return {"None": "not given", "False": "off", "True": "on"}.get(str(value), str(value))
