"""`wordrace solve`: help with a game that is played elsewhere."""

from typing import Any

import click

from wordrace_cli.options.offline import Offline, offline_options

_SEARCHING = "The expert's choice comes first. An opener can take minutes to find, and is saved."


@click.command()
@click.argument("typed", nargs=-1, metavar="[WORD:MARKS]...")
@offline_options
@click.option("-i", "--interactive", is_flag=True, help="Go on asking after the rows given.")
@click.option("--list", "listing", is_flag=True, help="Show every word left, and no guesses.")
@click.option("--json", "as_json", is_flag=True, help="Print the advice as one JSON object.")
def solve(
    typed: tuple[str, ...], interactive: bool, listing: bool, as_json: bool, **options: Any
) -> None:
    """Show the words left and the best guesses for a game played elsewhere.

    With no rows it asks for them one by one. Marks are G or 2 (right place), Y, O or 1 (elsewhere)
    and B, _, - or 0 (absent), or pasted squares. They go in the order of the letters, so in Hebrew,
    Arabic and Persian the first mark is for the rightmost tile.

    \b
      wordrace solve crane:BYBBG sloth:y_y__
    """
    import json
    from dataclasses import asdict

    from rich.console import Console

    from wordrace.rules import Row, tiles
    from wordrace.solver import Advice, advise
    from wordrace_cli.commands.solve.rows import BadRow, read_row
    from wordrace_cli.commands.solve.screen import contradiction, converse, show_advice
    from wordrace_client.local.home import cache_dir

    if interactive and as_json:
        raise click.UsageError("Give --interactive or --json, not both")
    offline = Offline(**options)
    rows: list[Row] = []
    length = offline.length
    for number, text in enumerate(typed, 1):
        try:
            rows.append(read_row(text, length, offline.spelling))
        except BadRow as error:
            raise click.ClickException(f"Row {number}: {error}") from None
        length = len(tiles(rows[0].word))
    dictionary = offline.load(length)
    shows_guesses = interactive or as_json or not listing
    effort = offline.effort if shows_guesses else 1
    if effort > 1:
        click.echo(_SEARCHING, err=True)

    def advice_for(rows: list[Row]) -> Advice:
        return advise(dictionary, rows, effort=effort, cache_dir=cache_dir(), **offline.rules)

    console = Console(highlight=False)
    if interactive or not (rows or as_json or listing):
        converse(console, rows, dictionary, advice_for)
        return
    advice = advice_for(rows)
    if as_json:
        words = (*advice.candidates, *advice.unlikely, *(each.word for each in advice.suggestions))
        spellings = {word: text for word in words if (text := dictionary.spelt(word)) != word}
        more = {"spellings": spellings} if dictionary.spelling.language else {}
        click.echo(json.dumps(asdict(advice) | more))
        if advice.suspect_rows:
            raise click.ClickException(contradiction(rows, advice, dictionary))
    else:
        show_advice(console, dictionary, rows, advice, every_word=listing)
        if advice.suspect_rows:
            raise SystemExit(1)
