"""The editor of words and clues, as a teacher sees it."""

import asyncio

from tests.clients.web.tab import PATIENCE_MS

HEADER = "Skipped: title, header or total"
_ROWS = """rows => rows.filter(row => !row.hidden).map(row => [
    row.querySelector("input").value,
    row.querySelector("textarea").value,
    row.querySelector("small").firstChild?.textContent ?? "",
])"""


async def upload(tab, data, name="list.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    await tab.page.get_by_label("Or upload one").set_input_files(file)


def cell(tab, name):
    return tab.page.get_by_role("textbox", name=name, exact=True)


async def has_table(tab, *rows):
    """A row is a word, or a word with its clue and perhaps the remark below them."""
    wanted = [[*((row,) if isinstance(row, str) else row), "", ""][:3] for row in rows]
    for _ in range(PATIENCE_MS // 100):
        if (found := await tab.page.locator(".entries li").evaluate_all(_ROWS)) == wanted:
            break
        await asyncio.sleep(0.1)
    assert found == wanted, found
