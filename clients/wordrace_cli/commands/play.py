"""`wordrace play`: a solo game or the daily puzzle."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options, puzzle_day, refuse_flags, word_options
from wordrace_cli.playing import choose_dictionary, game_settings, sit_down, with_own_dictionary

if TYPE_CHECKING:
    from wordrace_client.terminal.session import Session


@click.command()
@click.option(
    "--daily",
    is_flag=False,
    flag_value="today",
    metavar="[N or DATE]",
    help="Today's puzzle, or an earlier one by number or YYYY-MM-DD.",
)
@word_options
@display_options
@connection_options
def play(
    connection: ConnectionOptions,
    daily: str | None,
    new: bool,
    plain: bool,
    high_contrast: bool,
    **flags: Any,
) -> None:
    """Play a word by yourself, or the daily puzzle.

    An unfinished game is resumed, unless you ask for other settings or give --new.

    Each dictionary has its own daily. The one that you give with --daily is remembered.
    """
    kind: dict[str, Any] = {"mode": "solo"}
    if daily is not None:
        fixed = {
            name: flags[name] for name in flags.keys() - {"hard", "ultra", "dictionary", "language"}
        }
        refuse_flags(fixed, "does not go with --daily: the puzzle is the same for everybody")
        refuse_flags({"new": new}, "does not go with --daily: `wordrace reset` clears a puzzle")
        day = puzzle_day(daily)
        kind = {"mode": "daily", "number" if isinstance(day, int) else "date": day}

    async def begin(session: "Session") -> None:
        from wordrace_client.terminal.session import opening

        client = session.client
        if daily is None:
            asked = await with_own_dictionary(connection, client, flags)
        else:
            name = await choose_dictionary(connection, client, flags)
            asked = flags | {"dictionary": name}
        await opening.play(session, await game_settings(client, **kind, **asked), new)

    sit_down(connection, begin, plain, high_contrast)
