"""Results as a workbook whose cells are typed, so that no locale can misread them."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from tempfile import TemporaryFile
from typing import Any

from xlsxwriter import Workbook

from wordrace.protocol import MatchResults, Report
from wordrace.rules.match.state import Played
from wordrace.rules.match.teams import NAMES
from wordrace.rules.names import DELETED, REMOVED
from wordrace.tables import Cell
from wordrace_server.services.reports.sheet_rows import Rows, with_rows
from wordrace_server.services.reports.teaching import SPELLINGS_LISTED, report_of, took_part

#: Above the headings of every sheet are the title, the date and a line for a note.
_HEADINGS_ROW = 3
_MISSED = {"bg_color": "#ffd9d0", "font_color": "#8c1d04"}
_NUMBER_FORMATS = {"sheet.missedShare": "0%", "sheet.seconds": "0.000"}
_WIDTHS = {"sheet.clue": 36, "sheet.name": 24, "sheet.word": 18, "sheet.result": 16}


def workbook_of(
    table: MatchResults, rounds: Iterable[Played], text: Mapping[str, str], date: datetime
) -> bytes:
    """`rounds` are gone through twice. `text` is one of the browser's catalogues."""
    bare = io.BytesIO()
    with ExitStack() as files:
        book = Workbook(bare, {"in_memory": True, "remove_timezone": True})
        # A spreadsheet program replaces the author on saving, so `wordrace results` can tell.
        book.set_properties({"title": table.title, "author": "Wordrace"})
        sheets, report = _Sheets(book, files, table, text, date), report_of(table, rounds)
        sheets.words(report)
        sheets.pupils(report)
        sheets.standings()
        if table.teams:
            sheets.teams()
        sheets.boards(rounds)
        book.close()
        return with_rows(bare, sheets.rows)


class _Sheets:
    def __init__(
        self,
        book: Workbook,
        files: ExitStack,
        table: MatchResults,
        text: Mapping[str, str],
        date: datetime,
    ) -> None:
        self._book, self._table, self._text, self._date = book, table, text, date
        self._files = files
        self.rows: list[Rows] = []
        self._teamed, self._raced = bool(table.teams), table.scoring != "solved"
        standing_in = {REMOVED: text["match.removed"], DELETED: text["sheet.deleted"]}
        self._names = {row.id: standing_in.get(row.name, row.name) for row in table.standings}

    def words(self, report: Report) -> None:
        columns = [
            "sheet.word",
            "sheet.clue",
            "sheet.round",
            "sheet.tried",
            "sheet.missed",
            "sheet.missedShare",
        ]
        columns += ["sheet.spelling", "sheet.spellingCount"] * SPELLINGS_LISTED
        rows = (
            (
                *(word.answer_spelling, word.clue, word.round, word.tried, word.missed),
                word.missed / word.tried if word.tried else None,
                *(cell for wrong in word.spellings for cell in (wrong.word, wrong.count)),
            )
            for word in report.words
        )
        self._add("sheet.words", columns, rows)

    def pupils(self, report: Report) -> None:
        words = [word.answer_spelling for word in sorted(report.words, key=lambda w: w.round)]
        rows = ((self._names[p.id], p.done, p.solved, *p.guesses) for p in report.pupils)
        columns, legend = (
            ["sheet.name", "sheet.done", "sheet.solved"],
            self._text["sheet.pupilsLegend"],
        )
        sheet = self._add("sheet.pupils", columns, rows, words, legend)
        if words and report.pupils:
            first = _HEADINGS_ROW + 1, len(columns)
            last = _HEADINGS_ROW + len(report.pupils), len(columns) + len(words) - 1
            # An empty cell equals 0 too.
            missed = {"type": "formula", "criteria": '=D5&""="0"'}
            sheet.conditional_format(
                *first, *last, missed | {"format": self._book.add_format(_MISSED)}
            )

    def standings(self) -> None:
        raced = self._raced
        columns = [
            "sheet.name",
            *["sheet.team"] * self._teamed,
            "sheet.place",
            "sheet.solved",
            *["sheet.points", "sheet.wins"] * raced,
        ]
        bot, kicked = self._text["nameTag.bot"], self._text["lobby.playerWasRemoved"]
        rows = (
            (
                *(self._names[row.id], *self._team(row.team), row.place, row.solved),
                *(row.points, row.wins) * raced,
                kicked if row.kicked else bot if row.bot else None,
            )
            for row in self._table.standings
        )
        self._add("sheet.table", [*columns, "sheet.note"], rows)

    def teams(self) -> None:
        rows = ((*self._team(team.team), team.place, team.points) for team in self._table.teams)
        self._add("sheet.teams", ["sheet.team", "sheet.place", "sheet.points"], rows)

    def boards(self, rounds: Iterable[Played]) -> None:
        text = self._text
        results = {
            "solved": text["sheet.wasSolved"],
            "failed": text["board.notSolved"],
            "resigned": text["board.gaveUp"],
        }

        def rows() -> Iterator[Sequence[Cell]]:
            for number, played in enumerate(rounds, 1):
                for board in played.placings:
                    yield (
                        *(played.word.spelt, number, self._names[board.id]),
                        *self._team(board.team),
                        results[board.status] if took_part(board) else text["sheet.notPlayed"],
                        board.guesses,
                        None if board.ms is None else board.ms / 1000,
                        *(board.place, board.points) * self._raced,
                    )

        columns = ["sheet.word", "sheet.round", "sheet.name", *["sheet.team"] * self._teamed]
        columns += ["sheet.result", "sheet.guesses", "sheet.seconds"]
        self._add("sheet.boards", columns + ["sheet.place", "sheet.points"] * self._raced, rows())

    def _team(self, team: int | None) -> tuple[str | None, ...]:
        """The cell of a team, which only a match with teams has."""
        return (self._text[f"team.{NAMES[team - 1].lower()}"] if team else None,) * self._teamed

    def _style(self, number_format: str | None) -> int:
        """The number by which a sheet's XML names it."""
        if number_format is None:
            return 0
        return int(self._book.add_format({"num_format": number_format})._get_xf_index())

    def _add(
        self,
        name: str,
        keys: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        more_headings: Sequence[str] = (),
        note: str = "",
    ) -> Any:
        """Only `write_string` takes text: `write` would make formulas and links of some."""
        style = self._book.add_format
        headings = [*(self._text[key] for key in keys), *more_headings]
        sheet = self._book.add_worksheet(self._text[name])
        # With the format for text, a cell stays text when somebody edits it.
        as_text, bold = self._style("@"), style({"num_format": "@", "bold": True})
        numbers = [self._style(_NUMBER_FORMATS.get(key)) for key in keys] + [0] * len(more_headings)
        sheet.write_string(0, 0, self._table.title or f"Wordrace {self._table.id}", bold)
        dated = style({"num_format": self._text["sheet.dateFormat"], "align": "left"})
        sheet.write_datetime(1, 0, self._date, dated)
        if note:
            sheet.write_string(2, 0, note)
        for at, heading in enumerate(headings):
            least = _WIDTHS.get(keys[at], 0) if at < len(keys) else 0
            sheet.set_column(at, at, max(least, len(heading) + 5, 18 * (at == 0)))
            sheet.write_string(_HEADINGS_ROW, at, heading, bold)
        file = self._files.enter_context(TemporaryFile())  # noqa: SIM115
        self.rows.append(written := Rows(file, rows, _HEADINGS_ROW + 1, numbers, as_text))
        sheet.autofilter(_HEADINGS_ROW, 0, written.last - 1, len(headings) - 1)
        sheet.freeze_panes(_HEADINGS_ROW + 1, 1)
        sheet.repeat_rows(_HEADINGS_ROW)
        sheet.set_landscape()
        return sheet
