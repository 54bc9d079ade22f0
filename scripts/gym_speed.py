"""Steps a second of `make_vec`'s NumPy games, against as many single environments.

Every action is a random legal word, and every step gives its mask. Only the CPU time of stepping
is counted, not that of choosing. See docs/reference/gymnasium.md.
"""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any

import click
import gymnasium
import numpy as np

from wordrace.gym.encoding import Mask

Step = Callable[[list[int]], Iterable[Mask]]
"""Plays an action in each game, and gives their masks."""

ENV = "Wordrace-v0"
WARM_UP = 7


def in_a_vector(mode: str, games: int, difficulty: str) -> tuple[Step, Iterable[Mask]]:
    envs = gymnasium.make_vec(ENV, games, vectorization_mode=mode, difficulty=difficulty)

    def step(actions: list[int]) -> Any:
        return envs.step(np.array(actions))[-1]["action_mask"]

    return step, envs.reset(seed=0)[1]["action_mask"]


def in_a_loop(games: int, difficulty: str) -> tuple[Step, Iterable[Mask]]:
    """The least that single environments can cost: their results are not even stacked."""
    envs = [gymnasium.make(ENV, difficulty=difficulty) for _ in range(games)]
    ended = [False] * games

    def step(actions: list[int]) -> list[Mask]:
        masks = []
        for number, env in enumerate(envs):
            if ended[number]:
                ended[number], info = False, env.reset()[1]
            else:
                _, _, terminated, truncated, info = env.step(actions[number])
                ended[number] = terminated or truncated
            masks.append(info["action_mask"])
        return masks

    return step, [env.reset(seed=seed)[1]["action_mask"] for seed, env in enumerate(envs)]


def steps_a_second(step: Step, masks: Iterable[Mask], steps: int) -> float:
    """Over `steps` batches, after a warm-up. A step that only begins a new game counts too."""
    rng = np.random.default_rng(0)
    seconds, played = 0.0, 0
    for number in range(-WARM_UP, steps):
        legal = (np.flatnonzero(mask.view(np.bool_)) for mask in masks)
        actions = [int(words[rng.integers(len(words))]) for words in legal]
        start = time.process_time()
        masks = step(actions)
        if number >= 0:
            seconds += time.process_time() - start
            played += len(actions)
    return played / seconds


@click.command(help=__doc__)
@click.option("--envs", type=click.IntRange(1), default=1024, show_default=True)
@click.option("--steps", type=click.IntRange(1), default=14, show_default=True)
@click.option("--runs", type=click.IntRange(1), default=1, show_default=True)
def main(envs: int, steps: int, runs: int) -> None:
    click.echo("| Difficulty | NumPy | `sync` | A loop | NumPy ÷ `sync` | NumPy ÷ loop |")
    click.echo("|---|---|---|---|---|---|")
    for difficulty in ("normal", "hard", "ultra"):
        rates = [
            (
                steps_a_second(*in_a_vector("vector_entry_point", envs, difficulty), steps),
                steps_a_second(*in_a_vector("sync", envs, difficulty), steps),
                steps_a_second(*in_a_loop(envs, difficulty), steps),
            )
            for _ in range(runs)
        ]
        fast, sync, loop = map(statistics.median, zip(*rates, strict=True))
        click.echo(
            f"| {difficulty} | {fast:,.0f} | {sync:,.0f} | {loop:,.0f}"
            f" | {fast / sync:.0f} | {fast / loop:.0f} |"
        )


if __name__ == "__main__":
    main()
