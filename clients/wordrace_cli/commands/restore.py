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
@click.option("--force", is_flag=True, help="Delete the data that is there first.")
def restore(file: Path, force: bool, **options: Any) -> None:
    """Load a backup from FILE. Stop the server first."""
    import shutil
    import tempfile

    from wordrace_server.store import backup

    async def load(node: "Node") -> None:
        store = node.store
        if await backup.holds_data(store):
            if not force:
                raise click.ClickException("There is data here already. Add --force to replace it")
            if not await node.heartbeat.others_have_stopped():
                raise click.ClickException("A server is using this Redis. Stop it first")
            await backup.clear(store)
        await backup.restore(store, backup.read(file))

    with tempfile.TemporaryDirectory() as folder:
        given = file
        if file.exists() and not file.is_file():  # it is read twice, which a pipe cannot be
            file = Path(folder) / given.name
            with given.open("rb") as pipe, file.open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        try:
            count = backup.check(file)
            with_storage(options, load, exclusive=True)
        except backup.BackupError as error:
            raise click.ClickException(str(error).replace(str(file), str(given))) from None
    click.echo(f"Restored {count:,} records from {given}")
