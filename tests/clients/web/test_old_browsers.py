"""An iPad on iPadOS 15 plays, and anything older is told why it cannot."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, solve
from tests.support.catalogues import said

pytestmark = in_browser

IPAD = {"viewport": {"width": 768, "height": 950}, "safari_15": True}


async def is_on_screen(tab, selector):
    await expect(tab.page.locator(selector).last).to_be_in_viewport(ratio=0.99)


async def test_a_pupil_joins_and_plays_a_match(phone, sdk):
    [match] = await match_of(await sdk("Ada"), words=["crane"])
    tab = await (await phone(**IPAD)).open(f"m/{match.id}")
    assert await tab.page.evaluate(
        "!AbortSignal.timeout && !self.structuredClone && !document.createElement('dialog').show"
    )
    await tab.give_name("Bob")
    await tab.sees("Players: 2")
    await match.next()
    await tab.guess("slate")
    for height in (950, 500):
        await tab.page.set_viewport_size({"width": 768, "height": height})
        await is_on_screen(tab, ".key")
        await is_on_screen(tab, ".area .tile")
    await tab.tap(*"CRANE", "Enter")
    await tab.has_rows("slate", "crane")
    await solve("crane", match)
    await expect(tab.page.locator(".verdict")).to_be_visible()


async def test_a_dialog_asks_holds_the_focus_and_closes(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    tab = await (await phone(ada, **IPAD)).open(f"g/{game.id}")
    await tab.guess("slate")
    dialog = tab.page.get_by_role("dialog")
    await tab.press("Give up")
    await is_on_screen(tab, "dialog .button")
    for _ in range(2):
        await tab.page.keyboard.press("Shift+Tab")
        await expect(dialog.locator(":focus")).to_have_count(1)
    await tab.page.keyboard.press("Escape")
    await expect(dialog).to_have_count(0)
    await tab.guess("brine")
    await tab.press("Give up", "Give up")
    await expect(tab.page.locator(".verdict")).to_be_visible()
    box = await tab.page.locator(".standings .tile").first.bounding_box()
    assert 20 < box["width"] == box["height"] < 60


@pytest.mark.parametrize("lack", ["an API", "the syntax", "JavaScript"])
async def test_an_older_browser_is_told_so(phone, server, lack):
    tab = await phone(locale="de", java_script_enabled=lack != "JavaScript", bypass_csp=True)
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.on("websocket", lambda socket: asked.append(socket.url))

    async def unreadable(route):
        response = await route.fetch()
        await route.fulfill(response=response, body=(await response.text()).replace("=>", "=>>"))

    if lack == "an API":
        await tab.page.add_init_script("delete Intl.ListFormat")
    elif lack == "the syntax":
        await tab.page.route(re.compile(r"/m/|\.js$"), unreadable)
    await tab.page.goto(f"{server.url}/m/K7QM2XWP")
    await expect(tab.page.locator("#app")).to_have_text(
        f"Wordrace {said('de', 'page.tooOld')}", use_inner_text=True
    )
    assert [url for url in asked if "/v1/" in url] == []
    assert len(tab.faults) == {"an API": 1, "the syntax": 2, "JavaScript": 0}[lack]
    tab.faults.clear()
