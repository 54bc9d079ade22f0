"""How a model is asked, and what its replies have used."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from wordrace.text import printable


@dataclass(frozen=True)
class Sampling:
    """All that a model's score depends on, beside its name. None leaves it to the endpoint."""

    max_tokens: int = 4096
    temperature: float | None = None
    seed: int | None = None

    def __str__(self) -> str:
        given = {"temperature": self.temperature, "seed": self.seed}
        named = (f"{name} {'not set' if value is None else value}" for name, value in given.items())
        return f"token limit {self.max_tokens:,}, {', '.join(named)}"


@dataclass(frozen=True)
class Usage:
    replies: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    uncounted: int = 0
    """The replies whose tokens the endpoint did not report."""
    cut_off: int = 0
    malformed: int = 0
    """The replies that were whole, but not one word."""
    answered_by: tuple[str, ...] = ()
    """The endpoint's own name for the model, and its address. Some ignore the name asked for."""

    @classmethod
    def total(cls, parts: Iterable[Self | None]) -> Self:
        used = [part for part in parts if part]
        return cls(
            sum(part.replies for part in used),
            sum(part.input_tokens for part in used),
            sum(part.output_tokens for part in used),
            sum(part.uncounted for part in used),
            sum(part.cut_off for part in used),
            sum(part.malformed for part in used),
            tuple(sorted({name for part in used for name in part.answered_by})),
        )

    def __str__(self) -> str:
        line = f"{self.replies:,} {'reply' if self.replies == 1 else 'replies'}"
        if self.answered_by:
            line += f" from {printable(' and '.join(self.answered_by))}"
        if self.uncounted < self.replies:
            line += f"; {self.input_tokens:,} tokens in and {self.output_tokens:,} out"
        troubles = {
            "without a count of tokens": self.uncounted,
            "cut off by the token limit": self.cut_off,
            "not in the form asked for": self.malformed,
        }
        return line + "".join(f"; {count:,} {what}" for what, count in troubles.items() if count)
