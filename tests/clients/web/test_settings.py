"""The forms for a game's settings."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from wordrace.protocol import NewMatch
from wordrace.rules.settings import Options, resolve
from wordrace.validation import allowed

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
    await tab.press("Settings")
    await tab.sees("Clock")
    ranges = await tab.page.locator("[type=number]").evaluate_all(
        "all => all.map(({name, min, max}) => [name, Number(min), Number(max)])"
    )
    assert len(ranges) >= 5
    fields = allowed(Options) | allowed(NewMatch)
    assert ranges == [[name, fields[name].least, fields[name].most] for name, _, _ in ranges]


async def test_every_field_is_sent_and_shown_in_the_lobby_and_the_rules_are_remembered(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#race")
    await tab.press("Settings")
    await tab.page.get_by_text("More options").click()
    for label, text in {"Seats": "7", "Clock": "90", "Guesses": "8", "Countdown": "0"}.items():
        await tab.page.get_by_role("spinbutton", name=label).fill(text)
    for name in ("6", "Ultra", "Fewest, tied", "Only my row", "I only host"):
        await tab.choose(name)
    await tab.press("Save")
    await expect(tab.page.locator(".chips li")).to_have_text(
        [
            "Points",
            "1:30 on the clock",
            "6 letters",
            "8 guesses",
            "Ultra mode",
            "Fewest guesses wins, ties shared",
            "Rivals' marks hidden",
        ]
    )
    await expect(tab.page.locator("dialog")).to_have_count(0)
    first = await ada.watch_match(tab.page.url)
    await tab.press("Home", "Race friends")
    await tab.sees("Invite friends")
    second = await ada.watch_match(tab.page.url)
    rules = {"mode": "race", "clock": 90, "max_guesses": 8, "countdown": 0}
    rules |= {"difficulty": "ultra", "win": "fewest_tied", "rivals": "count"}
    assert first.view.settings == resolve(Options(**rules, seats=7, length=6, host_plays=False))
    assert second.view.settings == resolve(Options(**rules, seats=100))
