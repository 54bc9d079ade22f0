"""Answers that come late, and players who do not wait."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser


@pytest.mark.parametrize("start", ["Daily #", "Race friends", "Join"])
async def test_a_late_answer_leaves_a_player_where_they_have_gone(phone, sdk, start):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open()
    await tab.fill("Got a code?", (await ada.create_league("Family")).id)
    held = asyncio.Queue()
    for route in ("games", "matches", "codes"):
        await tab.page.route(f"**/v1/{route}", held.put)
    control = await tab.control(start).element_handle()
    await control.click()
    request = await held.get()
    await tab.press("Settings")
    await tab.sees("Your devices")
    await request.continue_()
    await tab.page.wait_for_function("node => !node.matches('.busy')", arg=control)
    assert tab.page.url == f"{tab.url}/#settings"


async def test_a_guess_before_the_start_is_scolded_only_until_the_start(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    game = await ada.create(mode="race", word="crane", countdown=5)
    await bob.join(game.id)
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.sees("Players 2/2")
    await game.start()
    await tab.type("slate\n")
    await tab.sees("has not started")
    await expect(tab.spoken).to_contain_text("Go!")
    await expect(tab.page.locator(".message")).to_be_empty()
    await expect(tab.typing).to_have_text("SLATE")
