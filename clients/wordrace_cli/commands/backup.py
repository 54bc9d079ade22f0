from pathlib import Path
from typing import Any

import click

from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import storage_options


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def backup(file: Path, **options: Any) -> None:
    """Save a server's data to FILE. The server may be running."""
    from wordrace_server.store.backup import save

    if file.exists() and not file.is_file():
        raise click.ClickException(f"{file} is not a regular file. Give the name of one")
    count = with_storage(options, lambda node: save(node.store, file))
    click.echo(f"Saved {count:,} records to {file}")
