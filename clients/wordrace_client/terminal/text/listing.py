"""The tables of reports, which may have a row for each pupil of a school."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

_GAP = 2
#: Rich takes a noticeable time over more rows than this.
_LONG = 40


class _Listing(Table):
    """Rich lays out each cell as if it could hold anything. A long table of plain lines, where at
    most the last column has to wrap, is laid out here instead, and looks the same.
    """

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.row_count > _LONG and not self.leading and (columns := self._texts(console)):
            *widths, last = (max(cell.cell_len for cell in column) for column in columns)
            room = options.max_width - sum(widths) - _GAP * len(widths)
            wraps = not self.columns[-1].no_wrap and room > max(widths, default=0) + _GAP
            if last <= room or wraps:
                return self._lines(console, columns, [*widths, min(last, room)])
        return super().__rich_console__(console, options)

    def _texts(self, console: Console) -> list[list[Text]] | None:
        columns = []
        for column in self.columns:
            texts = [Text(str(column.header), "table.header")]
            for cell in column.cells:
                text = console.render_str(cell, highlight=False) if isinstance(cell, str) else cell
                if not isinstance(text, Text) or text.no_wrap or {"\n", "\t"} & {*text.plain}:
                    return None
                texts.append(text)
            columns.append(texts)
        return columns

    def _lines(
        self, console: Console, columns: list[list[Text]], widths: list[int]
    ) -> Iterator[Segment]:
        rights = [column.justify == "right" for column in self.columns]
        for *cells, last in zip(*columns, strict=True):
            fits = last.cell_len <= widths[-1]
            for part in [last] if fits else last.wrap(console, widths[-1], overflow="fold"):
                line = zip([*cells, part], widths, rights, strict=True)
                for at, (cell, width, right) in enumerate(line):
                    blank = " " * (width - cell.cell_len)
                    yield Segment(" " * _GAP * bool(at) + blank * right)
                    if cell.spans:
                        yield from cell.render(console)
                    else:
                        yield Segment(cell.plain, console.get_style(cell.style or "none"))
                    yield Segment(blank * (not right))
                yield Segment.line()
                cells = [Text()] * len(cells)


def new_table(*headings: str) -> Table:
    """A heading that starts with `>` is of a column of numbers."""
    made = _Listing(box=None, padding=(0, 0, 0, _GAP), pad_edge=False)
    for heading in headings:
        if heading.startswith(">"):
            made.add_column(heading[1:], justify="right", no_wrap=True)
        else:
            made.add_column(heading, overflow="fold")
    return made
