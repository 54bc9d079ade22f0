"""What is done in a browser, on a fast line."""

import json
import shutil
from typing import Any

from playwright.async_api import Error, Page, async_playwright

from loadtests.bench.survey.stage import Stage
from loadtests.processes import Failure

_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
#: Each address, and something that is there only once its data has been drawn.
_PAGES = {
    "the home page": ("", "#app a"),
    "a game": ("g/{open}", ".key"),
    "statistics": ("#stats", "#app h2"),
    "the leaderboards": ("#leaderboards", "#app h1"),
    "a review": ("g/{game}#review", "#app .row"),
    "a finished match": ("m/{match}#result", "#app li"),
    "a league": ("l/{league}", "#app li"),
    "a bot's page": ("b/{bot}", "#app h1"),
    "saved lists": ("lists", "#app li"),
    "a saved list": ("lists/{list}", ".entries input"),
    "homework, for its teacher": ("c/{homework}", "#app li"),
    "homework's report": ("c/{homework}/report", ".grid td"),
}
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


async def _visit(stage: Stage) -> None:
    if not (program := next(filter(None, map(shutil.which, _PROGRAMS)), None)):
        raise Failure("This needs Chromium on PATH")
    token = stage.school.ids["token"]
    me = (await stage.rig.request("GET", "me", token)).json() | {"token": token}
    item = {"name": "wordrace:/:player", "value": json.dumps(me)}
    signed_in: Any = {"origins": [{"origin": stage.url, "localStorage": [item]}]}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=program, args=["--no-proxy-server"]
        )
        page = await browser.new_page(storage_state=signed_in)
        page.set_default_timeout(60_000)
        try:
            await _open_pages(stage, page)
        except Error as error:
            raise Failure(f"At {page.url}: {error.message}") from None
        finally:
            await browser.close()


async def _open_pages(stage: Stage, page: Page) -> None:
    for what, (path, selector) in _PAGES.items():
        await page.goto("about:blank")
        async with stage.timing(f"browser: {what}"):
            await page.goto(f"{stage.url}/{stage.school.filled(path)}", wait_until="commit")
            await page.locator(selector).first.wait_for(state="attached")
            await page.evaluate(_PAINTED)
    async with stage.timing("browser: save homework's workbook"), page.expect_download():
        await page.locator(".files button").first.click()


ERRANDS = [_visit]
