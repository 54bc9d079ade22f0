"""Where the ranking, the games and the transcript go, and in which format."""

import secrets
import shlex
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

import click

from wordrace_cli.commands.bench.standings import GAMES, RANKING, Standings
from wordrace_cli.output import show, tell, waiting
from wordrace_cli.saving import Destination, Kind
from wordrace_client.bots.bench.transcript import OPENING
from wordrace_client.local.home import cache_dir

Format = Literal["csv", "md", "json"]

_ENDINGS: dict[str, Format] = {".csv": "csv", ".md": "md"}
_TRANSCRIPT = Kind("a transcript of `wordrace bench`", OPENING)


@dataclass(frozen=True)
class Outputs:
    format: Format | None
    table: Destination | None
    games: Destination | None
    transcript: Destination | None
    spare: Path | None = None
    """The transcript's file, if nobody asked for one. It is kept only by a run that stops."""

    @classmethod
    def chosen(
        cls,
        flags: dict[Format, bool],
        table: str | None,
        games: str | None,
        transcript: str | None,
        force: bool,
    ) -> Self:
        """Checked before the first game, so that a slip in a name costs nobody an hour."""
        formats = [format for format, given in flags.items() if given]
        if len(formats) > 1:
            raise click.UsageError("Give only one of --csv, --markdown and --json")
        if table and table != "-" and not formats:
            if (ending := Path(table).suffix.lower()) not in _ENDINGS:
                raise click.UsageError(
                    "--output needs --csv, --markdown, --json, or a .csv or .md file"
                )
            formats = [_ENDINGS[ending]]
        names = {
            RANKING: (table or "-") if formats else None,
            GAMES: games,
            _TRANSCRIPT: transcript,
        }
        chosen = [Destination(name, kind, force) if name else None for kind, name in names.items()]
        places = ["-" if each.is_stdout else each.file or each.name for each in chosen if each]
        if len(set(places)) < len(places):
            raise click.UsageError(
                "The ranking, --games-csv and --transcript each need their own file"
            )
        return cls(formats[0] if formats else None, chosen[0], chosen[1], chosen[2])

    def resumable(self) -> Self:
        """For games that cost money, which a run that stops must not lose."""
        if self.transcript:
            return self
        spare = cache_dir() / "transcripts" / f"{secrets.token_hex(4)}.jsonl"
        try:
            spare.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            fault = f"{spare.parent} cannot be made: {error.strerror}. Give --transcript FILE"
            raise click.ClickException(fault) from None
        return replace(self, transcript=Destination(str(spare), _TRANSCRIPT), spare=spare)

    def way_back(self) -> str:
        """How to resume a run that has stopped, or nothing if it cannot be."""
        if not self.spare:
            resumable = self.transcript and self.transcript.file
            return "The same command goes on from the transcript." if resumable else ""
        if self.spare.exists() and self.spare.read_bytes().count(b"\n") > 1:
            return f"To go on, add: --transcript {shlex.quote(str(self.spare))}"
        self.discard_spare()
        return ""

    def discard_spare(self) -> None:
        if self.spare:
            self.spare.unlink(missing_ok=True)

    def write(self, standings: Standings) -> None:
        on_screen = not (self.table and self.table.is_stdout)
        data = {"csv": standings.as_csv, "md": standings.as_markdown, "json": standings.as_json}
        with waiting("Making the report"):
            screen = standings.for_screen() if on_screen else []
            table = data[self.format]() if self.format else b""
            games = standings.games_as_csv() if self.games else b""
        if on_screen:
            taken = any(each and each.is_stdout for each in (self.games, self.transcript))
            with redirect_stdout(sys.stderr if taken else sys.stdout):
                tell(standings.plan.in_words())
                tell(standings.plan.seed_in_words())
                show(*screen)
        if self.table:
            _save(self.table, table)
        if self.games:
            _save(self.games, games)


def _save(destination: Destination, data: bytes) -> None:
    destination.write(data)
    if destination.file:
        click.echo(f"Saved to {destination}.", err=True)
