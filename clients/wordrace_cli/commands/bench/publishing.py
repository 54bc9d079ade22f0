"""Where the table of a contest goes, and in which format."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import click

from wordrace_cli.commands.bench.standings import Standings

Format = Literal["csv", "md", "json"]

_ENDINGS: dict[str, Format] = {".csv": "csv", ".md": "md"}


@dataclass(frozen=True)
class Outputs:
    format: Format | None
    table: Path | None
    games: Path | None

    @classmethod
    def chosen(
        cls,
        flags: dict[Format, bool],
        table: Path | None,
        games: Path | None,
        transcript: Path | None,
    ) -> Self:
        """Checked before the first game, so that a slip in a name costs nobody an hour."""
        formats = [format for format, given in flags.items() if given]
        if len(formats) > 1:
            raise click.UsageError("Give only one of --csv, --markdown and --json")
        table = None if table == Path("-") else table
        if table and not formats:
            if table.suffix.lower() not in _ENDINGS:
                raise click.UsageError(
                    "--output needs --csv, --markdown, --json, or a .csv or .md file"
                )
            formats = [_ENDINGS[table.suffix.lower()]]
        paths = [path for path in (table, games, transcript) if path]
        if len({path.resolve() for path in paths}) < len(paths):
            raise click.UsageError(
                "--output, --games-csv and --transcript each need their own file"
            )
        for path in paths:
            if path.suffix.lower() == ".py":  # As in `--games-csv entries/*.py`.
                raise click.UsageError(f"{path} is named like a bot. Save to another file")
            if not path.parent.is_dir():
                raise click.ClickException(f"{path} cannot be written: there is no such folder")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise click.ClickException(f"{path} cannot be written: permission denied")
        return cls(formats[0] if formats else None, table, games)

    @property
    def for_a_person(self) -> bool:
        """Whether standard output is free for the readable report."""
        return self.format is None or self.table is not None

    def write(self, standings: Standings) -> None:
        if self.format:
            data = {
                "csv": standings.as_csv,
                "md": standings.as_markdown,
                "json": standings.as_json,
            }[self.format]()
            if self.table:
                _save(self.table, data)
            else:
                click.echo(data, nl=False)
        if self.games:
            _save(self.games, standings.games_as_csv())


def _save(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}") from None
    click.echo(f"Saved to {click.format_filename(path)}.", err=True)
