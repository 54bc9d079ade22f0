"""Playing a bot on many answers, on all cores."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from threading import Thread

from wordrace.rules import score
from wordrace_client.bots.bench.results import Played, Result
from wordrace_client.bots.bench.trial import Trial
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotCrashed

Progress = Callable[[int], object]

_BATCH = 32


def run_bench(
    trial: Trial, answers: Sequence[str], jobs: int, advance: Progress = lambda games: None
) -> Result:
    """Play each of `answers`. The bot's first mistake ends the run with a `BotError`."""
    # What a bot prints must not land among the results.
    with redirect_stdout(sys.stderr):
        if trial.spec.kind == "builtin" and trial.spec.name != "random" and not trial.opener:
            trial = replace(trial, opener=_own_opener(trial))
        if jobs == 1 or len(answers) <= _BATCH or trial.spec.kind == "exec":
            played = asyncio.run(_play_here(trial, answers, advance))
        else:
            played = _play_in_workers(trial, _batches(trial, answers), jobs, advance)
    return Result(trial.spec.name, trial.settings.max_guesses, tuple(sorted(played)))


def usable_cores() -> int:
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
    )


def _batches(trial: Trial, answers: Sequence[str]) -> list[Sequence[str]]:
    if trial.spec.kind != "builtin" or not trial.opener:
        return [answers[start : start + _BATCH] for start in range(0, len(answers), _BATCH)]
    # Games with the same first row share a search, so one worker plays them. Long jobs go first.
    groups = defaultdict(list)
    for answer in answers:
        groups[score(trial.opener, answer)].append(answer)
    return sorted(groups.values(), key=len, reverse=True)


async def _play_here(trial: Trial, answers: Sequence[str], advance: Progress) -> list[Played]:
    played = []
    async with trial.load() as bot:
        for batch in _batches(trial, answers):
            for answer in batch:
                played.append(await trial.play(bot, answer))
                advance(1)
                await asyncio.sleep(0)  # A built-in never waits, and Ctrl-C needs a moment.
    return played


def _play_in_workers(
    trial: Trial, batches: list[Sequence[str]], jobs: int, advance: Progress
) -> list[Played]:
    others = set(multiprocessing.active_children())
    # Not fork: the caller has threads, a progress bar's among them.
    spawn = multiprocessing.get_context("spawn")
    played: list[Played] = []
    with ProcessPoolExecutor(min(jobs, len(batches)), spawn, _become_worker, (trial,)) as pool:
        try:
            for done in as_completed([pool.submit(_play_batch, batch) for batch in batches]):
                played += done.result()
                advance(len(done.result()))
        except BrokenProcessPool:
            raise BotCrashed(trial.spec.name, "ended the process that was playing it") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
    return played


_worker_trial: Trial


def _become_worker(trial: Trial) -> None:
    global _worker_trial
    _worker_trial = trial
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _worker_bot() -> tuple[asyncio.Runner, Bot]:
    """Started by the first batch, which can report a failure. It lasts as long as the process."""
    runner = asyncio.Runner()
    return runner, runner.run(_worker_trial.load().__aenter__())


def _play_batch(answers: Sequence[str]) -> list[Played]:
    runner, bot = _worker_bot()

    async def play() -> list[Played]:
        return [await _worker_trial.play(bot, answer) for answer in answers]

    return runner.run(play())
