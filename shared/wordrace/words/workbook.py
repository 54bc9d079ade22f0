"""A program that prints each visible sheet of the workbook on its input as tab-separated text.

A file of a few hundred bytes can describe gigabytes of cells, and calamine aborts its process when
memory runs out. So it runs apart from whoever wants the words, and imports nothing of theirs.
"""

import contextlib
import csv
import io
import json
import sys
import zipfile

from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

_MEMORY = 300_000_000
_MEMORY_FOR_EACH_BYTE = 40
_MOST_CELLS = 5_000_000
_MOST_UNPACKED = 300_000_000


def _sheets(data: bytes) -> dict[str, str] | str:
    """The text of each sheet by its name, or else the name of a fault."""
    texts, cells = {}, 0
    with contextlib.suppress(zipfile.BadZipFile):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            return "too_large"
    try:
        book = load_workbook(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet, text = book.get_sheet_by_name(about.name, load_merged_cells=False), io.StringIO()
            height, width = sheet.end or (0, 0)
            if (cells := cells + (height + 1) * (width + 1)) > _MOST_CELLS:
                return "too_large"
            for row in sheet.to_python(skip_empty_area=False):
                # A whole number comes as a float. A boolean stays: it was typed as a word.
                plain = (int(c) if isinstance(c, float) and c % 1 == 0 else c for c in row)
                csv.writer(text, "excel-tab").writerow(plain)
            texts[about.name] = text.getvalue()
    except CalamineError as error:
        return "too_large" if "limit exceeded" in str(error) else "spreadsheet"
    # A server limits the size of an upload, and that must also limit the work of reading it.
    return "too_large" if sum(map(len, texts.values())) > 1_000_000 + 10 * len(data) else texts


if __name__ == "__main__":
    given = sys.stdin.buffer.read()
    # Windows has no such limit, and macOS refuses it. The caller's time limit holds everywhere.
    with contextlib.suppress(ImportError, ValueError):
        import resource

        most = _MEMORY + _MEMORY_FOR_EACH_BYTE * len(given)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    print(json.dumps(_sheets(given)))
