"""Playing a bot on many answers, side by side. Only this process knows the answers."""

import asyncio
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from wordrace.rules import Row, score
from wordrace_client.bots.bench.moves import Failure, Move, Played
from wordrace_client.bots.bench.player import Player
from wordrace_client.bots.bench.results import Result
from wordrace_client.bots.bench.transcript import Transcript
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.errors import TIMEOUTS_IN_A_ROW, BotError, BotNotLoaded, OutsideFault

Progress = Callable[[int], object]

_SKIPPED = Move(failure=Failure("skipped", f"ran out of time {TIMEOUTS_IN_A_ROW} games in a row"))
#: So few games are not worth a process for each core, unless the user says that they are slow.
_FEW_GAMES = 32
#: On a list of this length, a built-in bot that does not search is done before processes start.
_SHORT_LIST = 5_000


def run_bench(
    trial: Trial,
    answers: Sequence[str],
    jobs: int | None = None,
    on_progress: Progress = lambda games: None,
    transcript: Transcript | None = None,
) -> Result:
    """Play each of `answers`. Raises a `BotError` if the bot does not load, or fails unforgiven.

    After an `OutsideFault`, the game that it broke off is unfinished in the transcript.
    """
    jobs = jobs or _default_jobs(trial, len(answers))
    if trial.finds_its_opener:
        trial = replace(trial, opener=_own_opener(trial))
    referee = _Referee(trial, answers, on_progress, transcript)
    asyncio.run(referee.run(jobs))  # It would spell out a returned value, with all its moves.
    return referee.result()


class _Referee:
    def __init__(
        self,
        trial: Trial,
        answers: Sequence[str],
        on_progress: Progress,
        transcript: Transcript | None,
    ) -> None:
        self._trial = trial
        self._answers = dict(enumerate(answers, 1))
        self._first_game_of = {answer: n for n, answer in reversed(self._answers.items())}
        self._on_progress = on_progress
        self._transcript = transcript
        self._played: dict[int, Played] = {}
        self._timed_out_games: set[int] = set()
        self._last_counted = len(answers)
        """A game's number. Those after it are skipped, since the bot has been stopped."""
        self._error: BotError | None = None

    async def run(self, jobs: int) -> None:
        for game in self._transcript.finished(self._trial) if self._transcript else ():
            self._enter_result(game)
        unplayed = [n for n in range(1, self._last_counted + 1) if n not in self._played]
        batches = self._batches(unplayed, jobs)
        first_batches, spare_batches = batches[:jobs], iter(batches[jobs:])
        try:
            async with asyncio.TaskGroup() as group:
                for batch in first_batches:
                    games = chain(batch, chain.from_iterable(spare_batches))
                    group.create_task(self._play_each(self._new_player(len(first_batches)), games))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        if self._error:
            raise self._error

    def result(self) -> Result:
        played = tuple(
            self._played[number]
            if number <= self._last_counted
            else Played(number, answer, (_SKIPPED,))
            for number, answer in self._answers.items()
        )
        spec = self._trial.spec
        return Result(spec.name, self._trial.settings.max_guesses, played, spec.sampling)

    def _new_player(self, jobs: int) -> Player:
        kind = self._trial.spec.kind
        own_process = kind == "file" or (kind == "builtin" and jobs > 1)
        return Player(self._trial, own_process)

    def _batches(self, numbers: list[int], jobs: int) -> list[list[int]]:
        opener = self._trial.opener
        if self._trial.spec.kind != "builtin" or not opener:
            # Dealt out beforehand, so that a bot with a memory has the same past in every run.
            return [numbers[start::jobs] for start in range(min(jobs, len(numbers)))]
        # Games with the same first row share a search, so one worker plays them. Long jobs first.
        groups = defaultdict(list)
        for number in numbers:
            groups[score(opener, self._answers[number])].append(number)
        return sorted(groups.values(), key=len, reverse=True)

    async def _play_each(self, player: Player, numbers: Iterator[int]) -> None:
        try:
            async with player:
                for number in numbers:
                    if number <= self._last_counted:
                        self._enter_result(await self._play(player, number))
                        if self._trial.spec.kind == "builtin":
                            await asyncio.sleep(0)  # It may never wait, and Ctrl-C needs a moment.
        except (BotNotLoaded, OutsideFault) as error:
            self._error, self._last_counted = error, 0

    async def _play(self, player: Player, number: int) -> Played:
        trial, answer = self._trial, self._answers[number]
        game_id = trial.game_id(number, answer, repeated=number > self._first_game_of[answer])
        moves: tuple[Move, ...] = ()
        rows: tuple[Row, ...] = ()
        for _ in range(trial.settings.max_guesses):
            opening = trial.opener and not rows
            move = Move(trial.opener) if opening else await player.move(game_id, rows)
            moves += (move,)
            if self._transcript:
                self._transcript.record(trial, Played(number, answer, moves))
            if move.word is None or move.word == answer:
                break
            rows += (Row(move.word, score(move.word, answer)),)
        return Played(number, answer, moves)

    def _enter_result(self, game: Played) -> None:
        self._played[game.number] = game
        self._on_progress(1)
        # By the order of the games, not of their ends, so that `jobs` changes no result.
        if not game.failure or game.number > self._last_counted:
            return
        if not self._trial.forfeit:
            self._error, self._last_counted = failure_as_error(self._trial, game), game.number
        elif game.failure.cause == "timeout":
            self._timed_out_games.add(game.number)
            for last in range(game.number, game.number + TIMEOUTS_IN_A_ROW):
                if all(last - back in self._timed_out_games for back in range(TIMEOUTS_IN_A_ROW)):
                    self._last_counted = min(self._last_counted, last)


def failure_as_error(trial: Trial, game: Played) -> BotError:
    """The failure that ended `game`, with its position and answer."""
    assert game.failure
    rows = tuple(Row(word, score(word, game.answer)) for word in game.guesses)
    turn = trial.turn(trial.game_id(game.number, game.answer), rows)
    error = BotError(trial.spec.name, game.failure.problem, turn, game.failure.trace)
    error.answer = game.answer
    return error


def _default_jobs(trial: Trial, games: int) -> int:
    kind, name = trial.spec.kind, trial.spec.name
    quick = kind == "builtin" and name != "expert" and len(trial.dictionary.answers) <= _SHORT_LIST
    if quick or kind in ("exec", "llm") or games <= _FEW_GAMES:
        return 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _own_opener(trial: Trial) -> str:
    """Found once, not by every worker. No event loop runs, so that Ctrl-C stops the search."""
    from wordrace.solver import choose

    return choose(
        trial.spec.name,
        trial.dictionary,
        (),
        difficulty=trial.settings.difficulty,
        max_guesses=trial.settings.max_guesses,
        cache_dir=trial.cache_dir,
        effort=trial.effort,
    )
