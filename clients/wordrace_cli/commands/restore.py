import os
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import storage_options
from wordrace_cli.output import waiting

if TYPE_CHECKING:
    from wordrace_server.node import Node


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@storage_options
@click.option("--force", is_flag=True, help="Replace the data that is there.")
@click.option(
    "--old-data",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to keep a copy of that data.  [default: in the data directory]",
)
@click.option("--old-data-also-at", hidden=True, help="A copy that outlasts this container.")
def restore(
    file: Path, force: bool, old_data: Path | None, old_data_also_at: str | None, **options: Any
) -> None:
    """Load a backup from FILE, or from standard input for -. Stop the server first.

    A copy of the old data is kept. If the restore fails, that is put back.
    """
    import shutil
    import tempfile

    from wordrace_server.store import backup
    from wordrace_server.store.restoring import replace_data, unfinished_restore

    if str(old_data) == "-":
        raise click.ClickException("Give --old-data a file, since a failed restore reads it back")
    if old_data and os.path.lexists(old_data.expanduser()):
        raise click.ClickException(f"{old_data} exists already. Give --old-data a new name")

    async def load(node: "Node") -> None:
        store = node.store
        if await backup.holds_data(store) and not await unfinished_restore(store):
            if not force:
                raise click.ClickException("There is data here already. Add --force to replace it")
            if not await node.heartbeat.others_have_stopped():
                raise click.ClickException("A server is using this Redis. Stop it first")
        assert node.settings.data_dir
        now = datetime.fromtimestamp(store.now() / 1000, UTC)
        name = f"before-restore-{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
        copy = (old_data or node.settings.data_dir / name).expanduser().absolute()
        with suppress(OSError):  # writing the copy, if one is needed, reports it
            copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        await replace_data(store, file, copy, partial(click.echo, err=True), old_data_also_at)

    with tempfile.TemporaryDirectory() as folder:
        given, named = file, "standard input" if str(file) == "-" else str(file)
        # Under `sudo -u`, even the current folder may be closed to us, which reading will report.
        if str(file) == "-" or (os.access(file, os.R_OK) and not file.is_file()):
            file = Path(folder) / "piped.jsonl"  # it is read twice, which a pipe cannot be
            with click.open_file(given, "rb") as pipe, file.open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        try:
            with waiting("Checking the backup"):
                count = backup.check(file)
        except backup.BackupError as error:
            raise click.ClickException(str(error).replace(str(file), named)) from None
        with_storage(options, load, exclusive=True, doing="Restoring")
    click.echo(f"Restored {count:,} records from {named}")
