from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import storage_options, with_storage

if TYPE_CHECKING:
    from wordrace_server.node import Node


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
@click.option("--force", is_flag=True, help="Delete the data that is there first.")
def restore(file: Path, force: bool, **options: Any) -> None:
    """Load a backup from FILE. Stop the server first."""
    from wordrace_server.store import backup

    try:
        count = backup.check(file)
    except backup.BackupError as error:
        raise click.ClickException(str(error)) from None

    async def load(node: "Node") -> None:
        store = node.context.store
        if await backup.holds_data(store):
            if not force:
                raise click.ClickException("There is data here already. Add --force to replace it")
            await backup.clear(store)
        await backup.restore(store, backup.read(file))

    with_storage(options, load, exclusive=True)
    click.echo(f"Restored {count:,} records from {file}")
