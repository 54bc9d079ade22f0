"""The rows of a workbook's sheets, as XML.

XlsxWriter makes everything else. It is slow over each cell, and a school's results have a million,
of which few differ. So each value of a column is spelt out once, and the rows are put into the file
that XlsxWriter has made.
"""

import io
import re
import shutil
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from html import escape
from operator import call
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from wordrace.tables import Cell

#: Stands for the number of a cell's row. No cell's text has it, since `_UNWRITABLE` finds it.
_ROW = "\0"
#: What XML cannot hold, and the start of any text that a spreadsheet would take for such a code.
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_LAST_ROW = re.compile(rb'(?<=<dimension ref="A1:)([A-Z]+)\d+')
_END = b"</sheetData>"


class Rows:
    """Those of one sheet, which wait in `file`. They come after its first `above` rows.

    A column's numbers have its entry of `styles`, and all text has `text_style`.
    """

    def __init__(
        self,
        file: IO[bytes],
        rows: Iterable[Sequence[Cell]],
        above: int,
        styles: Sequence[int],
        text_style: int,
    ) -> None:
        self._file, self.last = file, above
        cells = [
            lru_cache(4096)(partial(_cell, xl_col_to_name(at), style, text_style))
            for at, style in enumerate(styles)
        ]
        for self.last, row in enumerate(rows, above + 1):
            xml = f'<row r="{_ROW}">{"".join(map(call, cells, row))}</row>'
            file.write(xml.replace(_ROW, str(self.last)).encode())

    def write_into(self, sheet: bytes, output: IO[bytes]) -> None:
        before, _, after = sheet.partition(_END)
        output.write(_LAST_ROW.sub(rb"\g<1>%d" % self.last, before, 1))
        self._file.seek(0)
        shutil.copyfileobj(self._file, output)
        output.write(_END + after)


def with_rows(workbook: IO[bytes], sheets: Sequence[Rows]) -> bytes:
    """`sheets` has an entry for each sheet of `workbook`, in order."""
    named = {f"xl/worksheets/sheet{n}.xml": s for n, s in enumerate(sheets, 1)}
    file = io.BytesIO()
    with ZipFile(workbook) as bare, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=2) as full:
        for name in bare.namelist():
            with full.open(name, "w") as part:
                if name in named:
                    named[name].write_into(bare.read(name), part)
                else:
                    part.write(bare.read(name))
    return file.getvalue()


def _cell(column: str, style: int, text_style: int, value: Cell) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        styled = f' s="{style}"' if style else ""
        return f'<c r="{column}{_ROW}"{styled}><v>{value}</v></c>'
    text = escape(_UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value), quote=False)
    spaces = "" if text == text.strip() else ' xml:space="preserve"'
    return (
        f'<c r="{column}{_ROW}" s="{text_style}" t="inlineStr"><is><t{spaces}>{text}</t></is></c>'
    )
