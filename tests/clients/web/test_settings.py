"""The forms for a new game."""

import json

import msgspec
from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from wordrace.rules.settings import Options, resolve

pytestmark = in_browser


async def created(tab, player, verb):
    await tab.press(verb)
    await tab.page.wait_for_url("**/g/*")
    return (await player.rest.view(tab.page.url.rpartition("/")[2])).settings


async def test_the_forms_have_the_servers_defaults_and_ranges(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#solo")
    assert await created(tab, ada, "Play") == resolve(Options(mode="solo"))

    await tab.open("#race")
    await tab.sees("Seats")
    ranges = await tab.page.locator("[type=number]").evaluate_all(
        "all => all.map(({name, min, max}) => [name, Number(min), Number(max)])"
    )
    assert len(ranges) >= 4
    kinds = {field.name: field.type for field in msgspec.inspect.type_info(Options).fields}
    assert ranges == [[n, kinds[n].types[0].ge, kinds[n].types[0].le] for n, _, _ in ranges]
    assert await created(tab, ada, "Create race") == resolve(Options(mode="race"))


async def test_every_field_is_sent_shown_in_the_lobby_and_remembered(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#race")
    await tab.page.get_by_text("More options").click()
    for label, text in {"Seats": "7", "Clock": "90", "Guesses": "8", "Countdown": "0"}.items():
        await tab.page.get_by_role("spinbutton", name=label).fill(text)
    for name in ("6", "Ultra", "Fewest, tied", "Only my row", "I only host"):
        await tab.choose(name)
    chosen = {"seats": 7, "clock": 90, "max_guesses": 8, "countdown": 0, "length": 6}
    chosen |= {"mode": "race", "difficulty": "ultra", "win": "fewest_tied", "rivals": "count"}
    assert await created(tab, ada, "Create race") == resolve(Options(**chosen, host_plays=False))
    await expect(tab.page.locator(".chips li")).to_have_text(
        [
            "1:30 on the clock",
            "6 letters",
            "8 guesses",
            "Ultra mode",
            "Fewest guesses wins, ties shared",
            "Rivals' marks hidden",
        ]
    )
    await tab.open("#race")
    assert await created(tab, ada, "Create race") == resolve(Options(**chosen))


async def test_a_form_that_the_last_release_remembered_comes_back(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open()
    last = {"seats": "4", "length": "7", "win": "fewest", "host_plays": "no"}
    await tab.page.evaluate(
        "last => localStorage['wordrace:/:setup:race'] = last", json.dumps(last)
    )
    await tab.press("Single race")
    expected = Options(mode="race", seats=4, length=7, win="fewest")
    assert await created(tab, ada, "Create race") == resolve(expected)
