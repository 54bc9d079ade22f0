import sys
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import storage_options
from wordrace_cli.saving import Destination, Kind

if TYPE_CHECKING:
    from wordrace_server.node import Node

_BACKUP = Kind("a Wordrace backup", r'\{\s*"wordrace_backup"')


@click.command()
@click.argument("file")
@storage_options
@click.option("--force", is_flag=True, help="Replace a backup of other data, or any other file.")
@click.option("--in-place-of", hidden=True, help="The file to be replaced, on standard input.")
def backup(file: str, force: bool, in_place_of: str | None, **options: Any) -> None:
    """Save a server's data to FILE, or to standard output for -. The server may be running."""
    from wordrace_server.store.backup import check_replaceable, save, write

    destination, say = Destination(file, _BACKUP, force), partial(click.echo, err=True)

    async def work(node: "Node") -> int:
        if path := destination.file:
            if path.exists() and not force:
                with path.open("rb") as old:
                    await check_replaceable(node.store, old, str(destination))
            return await save(node.store, path, say)
        if in_place_of and not force:
            await check_replaceable(node.store, sys.stdin.buffer, in_place_of)
        try:
            with click.open_file("-" if destination.is_stdout else file, "ab") as stream:
                return await write(node.store, stream, say)
        except OSError as error:
            raise click.ClickException(f"Cannot write {destination}: {error.strerror}") from None

    count = with_storage(options, work, doing="Saving")
    if not destination.is_stdout:
        click.echo(f"Saved {count:,} records to {destination}", err=not destination.file)
