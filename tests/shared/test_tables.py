import csv
import io

import pytest
from markdown_it import MarkdownIt

from wordrace.tables import csv_file, markdown_table

FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "＝1+1", "a;=1+1", 'a;"=1']
MARKUP = ["*a*", "_a_", "[a](b)", "![a](b)", "<b>a</b>", "a|b", "a\\|b", "`a`", "~~a~~", "&lt;"]
LINKS = ["https://example.org", "www.example.org", "a@example.org", "<http://a.b>", "a\\"]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", FORMULAS)
def test_no_cell_is_a_formula_however_a_spreadsheet_splits_the_line(name, separator):
    text = csv_file(["n", "name"], [[1, name]]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))]


def test_other_text_and_numbers_are_left_alone():
    data = csv_file(["name", "n"], [['Zoë "Z", Anne-Marie', -1], ["a=b", None]])
    assert data == '\ufeffname,n\r\n"Zoë ""Z"", Anne-Marie",-1\r\na=b,\r\n'.encode()


@pytest.mark.parametrize("name", [*MARKUP, *LINKS])
def test_a_name_stays_text_in_markdown(name):
    tokens = MarkdownIt("gfm-like").parse(markdown_table(["Name", "Points"], [[name, 3]]))
    cells = [token.children for token in tokens if token.type == "inline"]
    assert [[(part.type, part.content) for part in cell] for cell in cells[2:]] == [
        [("text", name)],
        [("text", "3")],
    ]
