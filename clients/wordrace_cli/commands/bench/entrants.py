"""From the names on the command line to the bots that play."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from wordrace.protocol.to_server import BOT_NAMES
from wordrace_client.bots import BotError, BotSpec
from wordrace_client.bots.errors import printable

_MADE_BY_TOOLS = ("__pycache__", "__MACOSX")


def is_contest(names: Sequence[str], specs: Sequence[BotSpec]) -> bool:
    """Whether a bot could gain on somebody else's by knowing which answers come."""
    programs = sum(spec.kind in ("file", "exec") for spec in specs)  # A model remembers nothing.
    has_rival = sum(spec.kind != "builtin" for spec in specs) > 1
    return any(map(_is_folder, names)) or (programs > 0 and has_rival)


def _is_folder(name: str) -> bool:
    return name not in BOT_NAMES and os.path.isdir(name)  # noqa: PTH112 (raises for a long name)


def entrants(
    names: Sequence[str], programs: Sequence[str], models: Sequence[BotSpec]
) -> list[BotSpec]:
    if not (names or programs or models):
        raise click.UsageError("Name a bot, such as: wordrace bench frequency expert")
    specs = []
    try:
        for name in names:
            specs += _files_in(Path(name)) if _is_folder(name) else [BotSpec.named(name)]
    except BotError as error:
        raise click.ClickException(str(error)) from None
    return list(dict.fromkeys([*specs, *map(BotSpec.command, programs), *models]))


def _files_in(folder: Path) -> list[BotSpec]:
    """Hidden files are no entries: a Mac's archive has a ._ada.py beside each ada.py."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
        files = [path for path in paths if path.suffix.lower() == ".py" and not path.is_dir()]
    except OSError as error:
        raise click.ClickException(f"{folder} cannot be read: {error.strerror}") from None
    for path in paths:
        if path not in files and path.name not in _MADE_BY_TOOLS:
            click.echo(f"Left out: {printable(str(path))} is not a .py file.", err=True)
    if not files:
        raise click.ClickException(f"There is no .py file in the folder {folder}")
    return [BotSpec("file", str(path)) for path in files]
