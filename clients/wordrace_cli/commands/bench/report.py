"""Benchmark results side by side, for a person."""

from collections.abc import Callable, Sequence
from math import ceil

from rich.console import Console
from rich.table import Table
from rich.text import Text

from wordrace.text import for_console
from wordrace.words import Dictionary
from wordrace_client.bots.bench.results import Result
from wordrace_client.bots.errors import printable

_LABEL_WIDTH = 13
_NARROWEST_COLUMN = 13
_WIDEST_BAR = 40
_FAILURES_SHOWN = 10

_FIGURES: dict[str, Callable[[Result], str]] = {
    "Won": lambda result: _share(result.solved, len(result.played)),
    "Lost": lambda result: f"{len(result.failures):,}",
    "Mean guesses": lambda result: f"{result.mean:.4f}" if result.mean else "-",
    "Total guesses": lambda result: f"{result.total_guesses:,}",
    "Worst win": lambda result: str(result.worst or "-"),
    "Points": lambda result: f"{result.points:,}",
}


def show_results(console: Console, results: Sequence[Result], dictionary: Dictionary) -> None:
    room = console.width - _LABEL_WIDTH
    tables = ceil(len(results) / max(1, room // _NARROWEST_COLUMN))
    abreast = ceil(len(results) / tables)
    width = max(1, room // abreast - 2)
    tallest = max(max(_histogram(result)) for result in results)
    for start in range(0, len(results), abreast):
        console.print()
        console.print(_table(console, results[start : start + abreast], width, tallest))
    for result in results:
        _show_failures(console, result, dictionary)


def _table(console: Console, results: Sequence[Result], width: int, tallest: int) -> Table:
    digits = len(f"{tallest:,}")
    width = min(width, digits + 1 + _WIDEST_BAR)
    table = Table(box=None, padding=(0, 0, 0, 2), pad_edge=False)
    table.add_column(width=_LABEL_WIDTH)
    for result in results:
        table.add_column(Text(printable(result.bot)), max_width=width, overflow="fold")
    for label, figure in _FIGURES.items():
        table.add_row(label, *map(figure, results))
    table.add_row()
    labels = [*(f"Won in {guesses}" for guesses in results[0].distribution), "Lost"]
    for label, *counts in zip(labels, *map(_histogram, results), strict=True):
        cells = [
            Text.assemble(
                f"{count:>{digits},} ",
                (
                    _bar(count / tallest * (width - digits - 1), console.options.ascii_only),
                    "#ff9078" if label == "Lost" else "#8a6cf5",
                ),
            )
            for count in counts
        ]
        table.add_row(label, *cells)
    return table


def _histogram(result: Result) -> list[int]:
    return [*result.distribution.values(), len(result.failures)]


def _bar(cells: float, ascii_only: bool) -> str:
    if cells <= 0:
        return ""
    if ascii_only:
        return "#" * max(1, round(cells))
    whole, eighths = divmod(max(1, round(cells * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _share(part: int, whole: int) -> str:
    """Rounded down, so that only a perfect record reads 100%."""
    return f"{part * 10_000 // whole / 100:.2f}%"


def _show_failures(console: Console, result: Result, dictionary: Dictionary) -> None:
    if not (failures := result.failures):
        return
    console.print()
    console.print(Text(f"{printable(result.bot)} lost {len(failures):,}:", "bold"))
    for game in failures[:_FAILURES_SHOWN]:
        line = f"  {dictionary.spelt(game.answer)}: {' '.join(map(dictionary.spelt, game.guesses))}"
        console.print(Text(for_console(line, console.encoding)))
    if len(failures) > _FAILURES_SHOWN:
        console.print(f"  and {len(failures) - _FAILURES_SHOWN:,} more; --json lists them all")
