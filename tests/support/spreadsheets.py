"""The smallest spreadsheets that hold given cells."""

import io
import zipfile
from xml.sax.saxutils import escape

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _relations(kind, targets):
    each = (f'<Relationship Id="{t}" Type="{_RELATIONS}/{kind}" Target="{t}"/>' for t in targets)
    return f"<Relationships>{''.join(each)}</Relationships>"


def _cell(place, text):
    if text in ("TRUE", "FALSE"):
        return f'<c r="{place}" t="b"><v>{int(text == "TRUE")}</v></c>'
    if text.isdecimal():
        return f'<c r="{place}"><v>{text}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(text)}</t></is></c>'


def xlsx(sheets):
    """Each sheet, by its name, is tab-separated text or its cells by place, such as `B2`."""
    parts, listed = {}, ""
    for number, (name, cells) in enumerate(sheets.items(), 1):
        if isinstance(cells, str):
            rows = enumerate((line.split("\t") for line in cells.split("\n")), 1)
            cells = {f"{chr(65 + c)}{r}": text for r, row in rows for c, text in enumerate(row)}
        body = "".join(f"<row>{_cell(*cell)}</row>" for cell in cells.items() if cell[1])
        parts[f"worksheets/{number}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{number}" r:id="worksheets/{number}.xml"/>'
    return _zipped(
        {
            "_rels/.rels": _relations("officeDocument", ["xl/workbook.xml"]),
            "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets>'
            "</workbook>",
            "xl/_rels/workbook.xml.rels": _relations("worksheet", parts),
        }
        | {f"xl/{name}": text for name, text in parts.items()}
    )


def ods(text, repeated=1):
    """One sheet of tab-separated text, with each row and each cell `repeated`."""
    cell = (
        f'<table:table-cell table:number-columns-repeated="{repeated}" office:value-type="string">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    rows = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        + "".join(cell.format(escape(each)) for each in line.split("\t"))
        + "</table:table-row>"
        for line in text.split("\n")
    )
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": '<office:document-content><table:table table:name="Words">'
            f"{rows}</table:table></office:document-content>",
        }
    )
