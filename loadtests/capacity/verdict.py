"""From what was measured at each step, to what a host is told.

A step holds if nothing fails and each kind of user has its p99 within the limit. The figure counts
those who play at the same time, and not spectators, teachers or projectors. The true limit lies
between the last step that held and the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

#: A process that has used this much of a core, or a machine of all its cores, has no more to give.
_BUSY = 0.85
#: The same for open files and memory.
_FULL = 0.95
#: With this much of the CPU or memory that was in use, a program has taken it from the server.
_LARGE_SHARE = 0.25
#: A stall of this much of the p99 explains it, because a wait can meet more than one.
_STALL = 1 / 3


@dataclass(frozen=True, kw_only=True)
class Usage:
    """What a step cost.

    Each `_cpu` is from its busiest second: a share of one core for the busiest process of that
    kind, and of all cores for the machine. Each `_share` is of the whole window's CPU time.
    `_files` and `memory` are shares of what there is.
    """

    node_cpu: float = 0
    redis_cpu: float = 0
    generator_cpu: float = 0
    machine_cpu: float = 0
    node_share: float = 0
    redis_share: float = 0
    generator_share: float = 0
    other_share: float = 0
    slowest_disk_ms: float = 0
    server_files: float = 0
    generator_files: float = 0
    memory: float = 0
    server_bytes: int = 0
    generator_bytes: int = 0

    @property
    def exhausted(self) -> bool:
        return max(self.server_files, self.generator_files, self.memory) >= _FULL


@dataclass(frozen=True, kw_only=True)
class Step:
    """`p99_ms` is for each kind of user. `generator_lag_ms` is the p99 of how late it woke."""

    players: int
    p99_ms: dict[str, float] = field(default_factory=dict)
    guesses_a_second: float = 0
    failures: dict[str, int] = field(default_factory=dict)
    generator_lag_ms: float = 0
    generator_stopped: bool = False
    usage: Usage = Usage()

    @property
    def worst_ms(self) -> float:
        return max(self.p99_ms.values(), default=0)

    @property
    def broken(self) -> bool:
        return bool(self.failures) or self.generator_stopped or self.usage.exhausted

    def holds(self, p99: float) -> bool:
        return not self.broken and self.worst_ms <= p99


class Cause(StrEnum):
    NODES = "the nodes' CPU"
    REDIS = "Redis's CPU"
    DISK = "Redis's disk"
    MEMORY = "memory"
    FILES = "open files"
    ERRORS = "errors"
    GENERATOR = "the load generator"
    OTHERS = "the CPU that other programs left"
    UNKNOWN = "unknown"
    CEILING = "nothing"


@dataclass(frozen=True)
class Verdict:
    players: int
    cause: Cause
    lower_bound: bool
    text: str


def judge(steps: Sequence[Step], p99: float, ceiling: str) -> Verdict:
    """`ceiling` names what ended the run, if its last step held."""
    last = steps[-1]
    best = next((step for step in reversed(steps) if step.holds(p99)), None)
    cause, why = _blame(last, p99)
    lower_bound = cause in (Cause.GENERATOR, Cause.OTHERS, Cause.CEILING)
    if best:
        lines = [
            f"This machine carried {'at least ' * lower_bound}{best.players:,} players, who made"
            f" {best.guesses_a_second:,.0f} guesses a second, with a p99 of {best.worst_ms:,.0f} ms"
            f" (the limit is {p99:g} ms)."
        ]
    else:
        lines = ["No step held, so there is no figure. Try a lower --start."]
    if last.worst_ms > p99:
        slowest = max(last.p99_ms, key=last.p99_ms.__getitem__)
        lines.append(
            f"With {last.players:,} players, the p99 of {slowest} was {last.worst_ms:,.0f} ms."
        )
    if cause is Cause.CEILING:
        lines.append(f"The run reached {ceiling} before anything gave out for good.")
        if len(steps) > 1 and (first := steps[-2]).players == last.players:
            near, why = _blame(first, p99)
            lines.append(
                f"That step held only at the second try, after a p99 of {first.worst_ms:,.0f} ms."
                f" What gave out then: {near}. {why}".rstrip()
            )
    elif cause is Cause.UNKNOWN:
        lines.append("Nothing that is measured here had run out, so the cause is unknown.")
    else:
        lines.append(f"What gave out first: {cause}. {why}")
    if best and lower_bound:
        lines.append("So the figure is a lower bound: the server itself may carry more.")
    lines += [f"Failure ({count:,}×): {what}" for what, count in last.failures.items()]
    return Verdict(best.players if best else 0, cause, lower_bound, "\n".join(lines))


def _blame(step: Step, p99: float) -> tuple[Cause, str]:
    if step.holds(p99):
        return Cause.CEILING, ""
    if step.generator_stopped:
        return Cause.GENERATOR, "It stopped, or did not answer."
    if step.usage.exhausted:
        return _blame_shortage(step.usage)
    if step.worst_ms > p99 and (found := _blame_slowness(step)):
        return found
    if step.failures:
        return Cause.ERRORS, f"There were failures with {step.players:,} players."
    return Cause.UNKNOWN, ""


def _blame_shortage(used: Usage) -> tuple[Cause, str]:
    if used.server_files >= _FULL:
        return Cause.FILES, "A node or Redis reached its limit. Raise `ulimit -n`, or add nodes."
    if used.generator_files >= _FULL:
        return Cause.GENERATOR, "It ran out of open files. Raise `ulimit -n` or --generators."
    held = (
        f"{used.memory:.0%} of the memory was in use. The server held"
        f" {used.server_bytes / 2**20:,.0f} MiB, and the load generator"
        f" {used.generator_bytes / 2**20:,.0f} MiB."
    )
    large = used.generator_bytes >= _LARGE_SHARE * (used.server_bytes + used.generator_bytes)
    return Cause.GENERATOR if large else Cause.MEMORY, held


def _blame_slowness(step: Step) -> tuple[Cause, str] | None:
    """The generator comes first, since its own delays are in every time that it reports."""
    used, stall = step.usage, _STALL * step.worst_ms
    if step.generator_lag_ms >= stall and used.generator_cpu >= _BUSY:
        return Cause.GENERATOR, _lagged(step)
    if used.redis_cpu >= max(_BUSY, used.node_cpu):
        return Cause.REDIS, f"It used {used.redis_cpu:.0%} of a core, and cannot use a second."
    if used.node_cpu >= _BUSY:
        return Cause.NODES, (
            f"The busiest used {used.node_cpu:.0%} of a core. With cores to spare, add nodes."
        )
    if used.generator_cpu >= _BUSY:
        return Cause.GENERATOR, _lagged(step)
    if used.machine_cpu >= _BUSY:
        return _blame_shared_cores(used)
    if used.slowest_disk_ms >= stall:
        return Cause.DISK, f"Redis waited up to {used.slowest_disk_ms:,.0f} ms for a write."
    if step.generator_lag_ms >= stall:
        return Cause.GENERATOR, _lagged(step)
    return None


def _blame_shared_cores(used: Usage) -> tuple[Cause, str]:
    why = (
        f"The cores were {used.machine_cpu:.0%} busy. The nodes took {used.node_share:.0%} of the"
        f" CPU time, Redis {used.redis_share:.0%}, the load generator {used.generator_share:.0%}"
        f" and other programs {used.other_share:.0%}."
    )
    if used.other_share >= max(_LARGE_SHARE, used.generator_share):
        return Cause.OTHERS, why
    if used.generator_share >= _LARGE_SHARE:
        return Cause.GENERATOR, why
    return Cause.REDIS if used.redis_share > used.node_share else Cause.NODES, why


def _lagged(step: Step) -> str:
    return (
        f"It used {step.usage.generator_cpu:.0%} of a core, and ran {step.generator_lag_ms:,.0f} ms"
        " late. With cores to spare, raise --generators."
    )
