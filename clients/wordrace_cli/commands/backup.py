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
    from wordrace_server.store.backup import Writer, dump

    async def save(node: "Node") -> int:
        try:
            with replacing(file) as output:
                writer = Writer(output)
                async for record in dump(node.context.store):
                    writer.add(record)
                writer.finish()
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}") from None
        return writer.count

    click.echo(f"Saved {with_storage(options, save):,} records to {file}")
