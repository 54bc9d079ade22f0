import io
import zipfile
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from wordrace_server.services.reports.sheet_rows import Rows, with_rows

cells = st.one_of(st.text(min_size=1), st.integers(0, 10**9), st.floats(0, 1e9), st.none())


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.just("a"), cells, cells, st.just(1)), max_size=12))
@example([("a", "\0\r\ufffe", " _x0041_x0042_ ", 1), ("a", "<b>&amp;</b>\n", "1", 1)])
def test_any_cell_is_read_back_as_it_was_written(rows):
    bare = io.BytesIO()
    with Workbook(bare, {"in_memory": True}) as book:
        book.add_worksheet().write_row(0, 0, "wxyz")
    file = io.BytesIO(with_rows(bare, [Rows(io.BytesIO(), rows, 1, [0] * 4, 0)]))
    sheet = ElementTree.fromstring(zipfile.ZipFile(file).read("xl/worksheets/sheet1.xml"))
    assert sheet.find("{*}dimension").get("ref") == f"A1:D{len(rows) + 1}"
    file.seek(0)
    read = (
        CalamineWorkbook.from_filelike(file)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    # That library knows Excel's codes only for the first 256 characters.
    read = [[_decoded(cell) for cell in row] for row in read]
    assert read == [[*"wxyz"], *(["" if cell is None else cell for cell in row] for row in rows)]


def _decoded(cell):
    if not isinstance(cell, str):
        return cell
    return cell.replace("_xFFFE_", "\ufffe").replace("_xFFFF_", "\uffff")
