"""`wordrace replay`: verify a finished game and play it back."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import connect, run
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options
from wordrace_cli.playing import read_link
from wordrace_cli.saving import Destination, Kind, force_option
from wordrace_cli.spoilers import ask_first

if TYPE_CHECKING:
    from wordrace.protocol import Replay

# A hundred full boards take under a megabyte.
_LARGEST_FILE = 16 * 2**20
_REPLAY = Kind("a replay", r'\{\s*"format":\s*\d+,\s*"game":')


@click.command()
@click.argument("source", metavar="LINK|FILE")
@click.option("--speed", type=float, default=1, metavar="X", help="Times the real pace (1).")
@click.option(
    "--export", metavar="FILE", help="Save it as JSON instead of playing it; - prints it."
)
@force_option
@display_options
@connection_options
def replay(
    connection: ConnectionOptions,
    source: str,
    speed: float,
    export: str | None,
    force: bool,
    plain: bool,
    high_contrast: bool,
) -> None:
    """Play a finished game back, after checking its marks and its commitment.

    A file made with --export needs no server.
    """
    import msgspec

    from wordrace.protocol.replay import BadReplay, verify
    from wordrace_cli.display import Display, run_replay
    from wordrace_client.terminal.session.lookup import before_looking_back
    from wordrace_client.terminal.text.wording import VERIFIED

    if not 0.01 <= speed <= 1e9:
        raise click.UsageError("--speed takes a number from 0.01 up, such as 4")
    destination = None if export is None else Destination(export, _REPLAY, force)
    if destination is None and not _is_file(source):
        ask_first(connection, read_link(source), before_looking_back)
    try:
        found = _read(source) if _is_file(source) else run(_fetch(connection, source))
        verify(found)
    except BadReplay as fault:
        raise click.ClickException(str(fault)) from None
    if destination is None:
        run(run_replay(found.game, speed, Display(plain, high_contrast)))
    else:
        destination.write(msgspec.json.format(msgspec.json.encode(found)) + b"\n")
        saved = f" Saved to {destination}." if destination.file else ""
        click.echo(VERIFIED + saved, err=destination.is_stdout)


def _is_file(source: str) -> bool:
    """A missing `game.json` is reported as a missing file, not as a bad link."""
    import os

    named = "://" not in source and source.lower().endswith(".json")
    return named or os.path.exists(source)  # noqa: PTH110 (Path.exists raises on an overlong name)


async def _fetch(connection: ConnectionOptions, source: str) -> "Replay":
    link = read_link(source)
    if link.kind not in (None, "game"):
        raise click.ClickException(f"That is a {link.kind}'s link. A replay needs a game's.")
    async with connect(connection, link, player="if_saved") as client:
        return await client.replay(link.id)


def _read(source: str) -> "Replay":
    from wordrace.protocol.replay import BadReplay, read_replay

    try:
        with Path(source).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise click.FileError(source, error.strerror) from None
    if len(data) > _LARGEST_FILE:
        raise BadReplay("This is not a Wordrace replay: it is far too large")
    return read_replay(data)
