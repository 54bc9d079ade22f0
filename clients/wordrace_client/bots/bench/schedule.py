"""Which answers are played, and in which order. Every bot gets the same."""

import hashlib
import secrets
from collections.abc import Sequence
from random import Random


def secret_seed() -> int:
    """Too large to guess, and short enough to keep every digit in a spreadsheet."""
    return secrets.randbelow(10**15)


def shuffled(answers: Sequence[str], seed: int, sample: int | None = None) -> list[str]:
    """Each answer once, or only a `sample` of them."""
    if sample is not None and sample < len(answers):
        answers = Random(seed).sample(answers, sample)
    return sorted(answers, key=lambda answer: _chance(seed, answer))


def drawn(answers: Sequence[str], seed: int, games: int) -> list[str]:
    """With replacement, so that the answers already seen say nothing of the next."""
    return [answers[_chance(seed, number) % len(answers)] for number in range(games)]


def _chance(seed: int, subject: object) -> int:
    # Not `Random`, whose next values can be worked out from enough earlier ones.
    return int.from_bytes(hashlib.sha256(f"order {seed} {subject}".encode()).digest())
