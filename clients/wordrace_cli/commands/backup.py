from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import storage_options, with_storage

if TYPE_CHECKING:
    from wordrace_server.node import Node


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def backup(file: Path, **options: Any) -> None:
    """Save a server's data to FILE. The server may be running."""
    from wordrace_server.files import replacing
    from wordrace_server.store.backup import Record, dump, write

    async def collect(node: "Node") -> list[Record]:
        return [record async for record in dump(node.context.store)]

    records = with_storage(options, collect)
    try:
        with replacing(file) as output:
            write(output, records)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}") from None
    click.echo(f"Saved {len(records):,} records to {file}")
