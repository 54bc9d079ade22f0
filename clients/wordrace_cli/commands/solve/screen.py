"""The assistant as a person sees it: the advice, and the conversation around it."""

import sys
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress

from rich.console import Console
from rich.table import Table
from rich.text import Text

from wordrace.rules import Row, tiles
from wordrace.rules.marks import ABSENT, RIGHT
from wordrace.solver import Advice
from wordrace.text import for_console
from wordrace.words import Dictionary
from wordrace_cli.commands.solve.rows import MARK_ORDER, BadRow, read_rows, read_word
from wordrace_client.terminal.text.reports import MARK_STYLES

_LINES_OF_WORDS = 3
_STYLES = MARK_STYLES | {ABSENT: "bold reverse"}
_HELP = """\
Type each guess with its marks, such as "crane gybbb", or paste its squares.
  G or 2: right place    Y or 1: elsewhere    B, 0 or _: absent
Commands: undo, list (every word left), new, help, quit"""


def contradiction(rows: Sequence[Row], advice: Advice, dictionary: Dictionary) -> str:
    first, *others = advice.suspect_rows
    row = rows[first - 1]
    also = f", or else row {' or '.join(map(str, others))}" if others else ""
    word = dictionary.spelling.shown(row.word)
    return f"No word fits. Check row {first} ({word}:{row.marks}){also}."


def show_advice(
    console: Console, dictionary: Dictionary, rows: Sequence[Row], advice: Advice, every_word: bool
) -> None:
    spelling = dictionary.spelling
    if spelling.right_to_left:
        console.print(MARK_ORDER)
    for number, row in enumerate(rows, 1):
        marked = zip(tiles(spelling.upper(spelling.shown(row.word))), row.marks, strict=True)
        letters = [
            (for_console(f" {tile} ", console.encoding), _STYLES[mark]) for tile, mark in marked
        ]
        if spelling.right_to_left:
            letters.reverse()
        console.print(Text.assemble(f"{number:>2}  ", *letters, f"  {row.marks}"))
    if rows and set(rows[-1].marks) == {RIGHT}:
        console.print(f"Solved in {len(rows)}.")
    elif advice.suspect_rows:
        line = contradiction(rows, advice, dictionary)
        console.print(Text(for_console(line, console.encoding), "bold"))
    else:
        _show_words(console, dictionary, advice, every_word, opening=not rows)
        if not every_word:
            _show_suggestions(console, dictionary, advice)


def _show_words(
    console: Console, dictionary: Dictionary, advice: Advice, every_word: bool, opening: bool
) -> None:
    likely, unlikely = len(advice.candidates), len(advice.unlikely)
    headings = [f"{likely:,} word{'s' * (likely != 1)} left", f"{unlikely:,} less likely"]
    if not likely:
        console.print("No word of the answer list fits, but the other game's list may be longer.")
    if opening and not every_word:
        console.print(Text(headings[0], "bold"))
        return
    for heading, words in zip(headings, (advice.candidates, advice.unlikely), strict=True):
        if words:
            lines = textwrap.wrap(
                f"{heading}: {' '.join(map(dictionary.spelt, words))}",
                max(console.width, 40),
                max_lines=None if every_word else _LINES_OF_WORDS,
                placeholder=" ...",
            )
            text = Text(for_console("\n".join(lines), console.encoding))
            text.stylize("bold", 0, len(heading) + 1)
            console.print(text)


def _show_suggestions(console: Console, dictionary: Dictionary, advice: Advice) -> None:
    table = Table("Best guesses", box=None, pad_edge=False)
    table.add_column("Words left after", justify="right")
    table.add_column("Guesses to win", justify="right")
    table.add_column()
    for guess in advice.suggestions:
        note = "may be the answer" if guess.may_win else ""
        word = for_console(dictionary.spelt(guess.word), console.encoding)
        table.add_row(
            Text(word), f"{guess.expected_left:,.1f}", f"{guess.expected_guesses:.2f}", note
        )
    console.print()
    console.print(table)


def converse(
    console: Console, rows: list[Row], dictionary: Dictionary, advise: Callable[[list[Row]], Advice]
) -> None:
    """Read rows and commands until `quit` or the end of the input."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` editing and history)
    history = [rows[:count] for count in range(len(rows) + 1)]
    show_advice(console, dictionary, rows, advise(rows), every_word=False)
    console.print(f"\n{_HELP}")
    with suppress(EOFError):
        while (line := input(f"Row {len(history[-1]) + 1}> ").strip()).lower() not in ("quit", "q"):
            try:
                if _obey(console, line, history, dictionary):
                    rows, listing = history[-1], line.lower() in ("list", "l")
                    console.print()
                    show_advice(console, dictionary, rows, advise(rows), every_word=listing)
            except BadRow as error:
                console.print(Text(for_console(str(error), console.encoding)))
        return
    console.print()


def _obey(console: Console, line: str, history: list[list[Row]], dictionary: Dictionary) -> bool:
    """Act on one line, and say whether there is advice to show."""
    match line.lower():
        case "":
            return False
        case "help" | "h" | "?":
            console.print(_HELP)
            return False
        case "undo" | "u":
            if len(history) == 1:
                console.print("There is nothing to undo.")
                return False
            history.pop()
        case "new":
            history.append([])
        case "list" | "l":
            pass
        case _:
            length, spelling = dictionary.length, dictionary.spelling
            if len(line.split()) == 1 and not {":", "="} & set(line):
                word = spelling.shown(read_word(line, length, spelling))
                line += " " + input(
                    for_console(f"Marks for {spelling.upper(word)}> ", console.encoding)
                )
            for row in read_rows(line, length, spelling):
                history.append([*history[-1], row])
    return True
