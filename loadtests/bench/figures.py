"""What a scenario has measured, for the terminal and as JSON."""

import json
import math
import os
import platform
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import click


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


@dataclass(frozen=True)
class Target:
    """Upper bounds on the median."""

    must: float
    aim: float | None = None

    def judge(self, value: float) -> str:
        if value > self.must:
            return "MISSED"
        return "aim reached" if self.aim is not None and value <= self.aim else "reached"

    def __str__(self) -> str:
        return f"must reach {self.must:g}" + ("" if self.aim is None else f", aim {self.aim:g}")


class Figures:
    """Each measure of each subject, with one value for each round."""

    def __init__(self) -> None:
        self._values: dict[str, dict[str, list[float]]] = {}
        self._targets: dict[tuple[str, str], Target] = {}
        self._unprinted: set[str] = set()

    def add(self, subject: str, values: Mapping[str, float]) -> None:
        for measure, value in values.items():
            self._values.setdefault(measure, {}).setdefault(subject, []).append(value)

    def keep(self, subject: str, name: str, values: Mapping[str, float]) -> None:
        """For the JSON only, since the scenario prints a table of its own."""
        named = {f"{name}: {measure}": value for measure, value in values.items()}
        self._unprinted.update(named)
        self.add(subject, named)

    def judge(self, subject: str, measure: str, target: Target) -> None:
        self._targets[measure, subject] = target

    def compare(self, measure: str, subject: str, base: str, target: Target | None = None) -> None:
        """Divides round by round, so that a slow spell of the machine cancels out."""
        rounds = self._values.get(measure, {})
        if subject in rounds and base in rounds and all(rounds[base]):
            name = f"{subject} ÷ {base}"
            rounds[name] = [a / b for a, b in zip(rounds[subject], rounds[base], strict=True)]
            if target:
                self.judge(name, measure, target)

    def print(self) -> None:
        for measure, subjects in self._values.items():
            if measure in self._unprinted:
                continue
            for number, (subject, values) in enumerate(subjects.items()):
                median = statistics.median(values)
                line = f"  {'' if number else measure:<38}{subject:<24}{_short(median):>9}"
                if len(values) > 1:
                    line += f"  ({_short(min(values))} to {_short(max(values))})"
                if target := self._targets.get((measure, subject)):
                    line += click.style(f"  {target}: {target.judge(median)}", bold=True)
                click.echo(line)

    def save(self, file: Path, plan: Mapping[str, object]) -> None:
        rows = []
        for measure, subjects in self._values.items():
            for subject, values in subjects.items():
                median = statistics.median(values)
                row = {"measure": measure, "subject": subject, "median": median, "rounds": values}
                if target := self._targets.get((measure, subject)):
                    row |= asdict(target) | {"verdict": target.judge(median)}
                rows.append(row)
        machine = {"cores": os.cpu_count(), "system": platform.platform()}
        report = {"plan": plan, "machine": machine, "figures": rows}
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(report, indent=1, ensure_ascii=False), encoding="utf-8")


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
