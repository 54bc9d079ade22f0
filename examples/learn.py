"""Learn what the marks mean from rewards alone, by REINFORCE. It needs wordrace[gym].

    python examples/learn.py [UPDATES]

The policy has 16 weights. A word's score adds up one of them for each of its letters, chosen by
the best mark that the letter has had in that place and the best that it has had anywhere.
"""

import argparse

import gymnasium
import numpy as np

import wordrace.gym  # noqa: F401 (registers the environments)
from wordrace.words import Dictionary, shipped

parser = argparse.ArgumentParser(description="Learn what the marks mean from rewards alone.")
parser.add_argument("updates", nargs="?", type=int, default=150, help="150 by default")
updates = parser.parse_args().updates

GAMES, ROWS, LENGTH = 256, 6, 5
words = Dictionary.of("answers", shipped("en", LENGTH).answers)
envs = gymnasium.make_vec("Wordrace-v0", GAMES, dictionary=words, max_guesses=ROWS)
alphabet = envs.unwrapped.alphabet
# For each word, a 1 for each pair of a place and a letter that it has.
spelling = np.float32([[a == b for a in word for b in alphabet] for word in envs.unwrapped.words])
rng = np.random.default_rng(0)


def knowledge(boards):
    """For each game, place and letter, which of the 16 weights applies."""
    letters, marks = boards[..., 0, None], boards[..., 1, None]
    here = ((letters == np.arange(1, len(alphabet) + 1)) * marks).max(axis=1)
    return (4 * here + here.max(axis=1, keepdims=True)).reshape(GAMES, -1)


def play(weights, seed=None):
    """One game in each environment: its return, whether it won, and its choices' gradient."""
    boards, _ = envs.reset(seed=seed)
    returns, gradients = np.zeros(GAMES), np.zeros((GAMES, 16))
    playing = np.ones(GAMES, bool)
    for _ in range(ROWS):
        known = knowledge(boards)
        scores = weights[known] @ spelling.T
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (chances.cumsum(axis=1)[:, :-1] < rng.random((GAMES, 1))).sum(axis=1)
        surprise = (spelling[actions] - chances @ spelling) * playing[:, None]
        np.add.at(gradients, (np.arange(GAMES)[:, None], known), surprise)
        boards, rewards, terminated, _, _ = envs.step(actions)
        returns += rewards * playing
        playing &= ~terminated
    return returns, returns >= -ROWS, gradients


def report(when, weights):
    games = [play(weights, seed)[:2] for seed in range(1, 21)]
    returns, won = np.concatenate(games, axis=1)
    print(f"{when}: won {won.mean():.1%} of {won.size} games, score {-returns.mean():.2f}")


weights = np.zeros(16, np.float32)
report("Before", weights)
for _ in range(updates):
    returns, _, gradients = play(weights)
    direction = (returns - returns.mean()) @ gradients
    weights += 0.2 * direction / (np.linalg.norm(direction) + 1e-9)
report("After", weights)
