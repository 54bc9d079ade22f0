"""Compares the expert's totals with those that Alex Selby published for two of his lists.

    python -m scripts.solver_optimum FOLDER --effort 4

FOLDER is a checkout of github.com/alex1770/wordle. The lists carry no licence, so they do not ship.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from wordrace.rules import Row, score
from wordrace.solver import choose
from wordrace.solver.search import EFFORTS
from wordrace.words import Dictionary

GUESSES = "wordlist_nyt20220830_all"
PUBLISHED = {"wordlist_nyt20220830_hidden": 7883, "wordlist_nyt20230701_hidden": 11219}


def total_guesses(
    dictionary: Dictionary, rows: list[Row], answers: Sequence[str], effort: int
) -> int:
    """The guesses that the expert plays after `rows` to find each of `answers`."""
    if len(rows) == 6:
        raise click.ClickException(f"The expert did not find {answers[0]!r} in six guesses")
    guess = choose("expert", dictionary, rows, effort=effort)
    groups = defaultdict(list)
    for answer in answers:
        if answer != guess:
            groups[score(guess, answer)].append(answer)
    return len(answers) + sum(
        total_guesses(dictionary, [*rows, Row(guess, marks)], group, effort)
        for marks, group in groups.items()
    )


def read_list(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8").split()
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--effort", type=click.IntRange(1, EFFORTS[-1]), default=4, show_default=True)
def main(folder: Path, effort: int) -> None:
    """Play every answer of two lists in FOLDER, and fail unless both totals are Alex Selby's."""
    guesses = read_list(folder / GUESSES)
    lists = {name: Dictionary.of("selby", read_list(folder / name), guesses) for name in PUBLISHED}
    totals = {}
    for name, dictionary in lists.items():
        began = time.process_time()
        totals[name] = total_guesses(dictionary, [], dictionary.answers, effort)
        opener = choose("expert", dictionary, [], effort=effort)
        click.echo(
            f"{name}: {totals[name]:,} guesses from {opener.upper()}, against {PUBLISHED[name]:,}"
            f" published, in {time.process_time() - began:.0f} s of CPU time"
        )
    if totals != PUBLISHED:
        raise click.ClickException(f"At effort {effort}, the totals are not the published ones")


if __name__ == "__main__":
    main()
