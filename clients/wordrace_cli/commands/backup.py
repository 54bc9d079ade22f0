from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import storage_options

if TYPE_CHECKING:
    from wordrace_server.node import Node


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def backup(file: Path, **options: Any) -> None:
    """Save a server's data to FILE. The server may be running."""
    from wordrace.files import replacing
    from wordrace_server.store.backup import Writer, dump

    if file.exists() and not file.is_file():
        raise click.ClickException(f"{file} is not a regular file. Give the name of one")

    target, replaces = file.resolve(), file.exists()

    async def save(node: "Node") -> int:
        try:
            with replacing(target) as output:
                writer = Writer(output)
                async for record in dump(node.store):
                    writer.add(record)
                writer.finish()
                if not writer.count and replaces:
                    raise click.ClickException(
                        f"There is no data here, so {file} was left as it is"
                    )
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}") from None
        return writer.count

    click.echo(f"Saved {with_storage(options, save):,} records to {file}")
