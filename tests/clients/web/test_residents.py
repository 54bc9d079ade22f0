"""Picking somebody's bot, and that bot's own page."""

import asyncio

from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from tests.server.services.quick_match.test_ladder import play_one
from tests.server.services.test_residents import serving
from tests.support.wire import Wire

pytestmark = in_browser

NAME = "<i>Robo</i> the Splendid"
FITS = "document.documentElement.scrollWidth <= innerWidth"


async def test_a_host_picks_a_resident_and_is_told_when_it_cannot_come(phone, sdk, start_server):
    server = start_server()
    async with Wire() as wire:
        bot, other = await serving(wire, server, NAME), await serving(wire, server, "Flighty")
        tabs = []
        for name in ("Ada", "Bob"):
            host = await sdk(name, server.url)
            match = await host.create_match()
            tabs.append(await (await phone(host, server.url)).open(f"m/{match.id}"))
            await tabs[-1].press("Add a bot")
        await tabs[0].press(NAME)
        await bot.pushed(lambda match: match["you"] == bot.id, "match")
        await tabs[0].press(f"Edit {NAME}")
        await tabs[0].sees("Name in this match")
        await expect(tabs[0].control("Make host")).to_have_count(0)

        await tabs[1].press(NAME)
        await tabs[1].sees(f"{NAME} is busy with other games")
        await expect(tabs[1].control(NAME)).to_contain_text("Busy")
        await other.socket.close()
        await tabs[1].press(NAME)
        await expect(tabs[1].control("Flighty")).to_have_count(0)


async def test_a_bots_page_has_its_record_and_a_newcomer_races_it(phone, start_server):
    server = start_server()
    async with Wire() as wire:
        bot, rival = await serving(wire, server, NAME), await wire.hello(server, "Rival", bot=True)
        for _ in range(2):
            await asyncio.gather(play_one(bot), play_one(rival))
        await bot.get("/v1/me/stats")  # which waits until its games are counted
        small = {"viewport": {"width": 320, "height": 568}}
        tab = await (await phone(None, server.url, **small)).open(f"b/{bot.id}")
        await tab.sees(NAME, "Online", "±", "2 games")
        await expect(tab.page.locator(".record tbody tr > *")).to_have_text(
            ["Rival", "0", "2", "0"]
        )
        assert await tab.page.evaluate(FITS)
        await tab.fill("Your name", "Ada")
        await tab.press(f"Race {NAME}")
        await bot.pushed(lambda view: not view["quick"] and view["status"] == "playing")
        await tab.guess("slate")

        await tab.open(f"b/{bot.id}")
        await tab.control("Drew with Rival").first.click()
        await tab.sees("Replay")
        await tab.open("#leaderboards")
        await tab.choose("Bots")
        await tab.sees("Not ranked yet")
        await tab.press(NAME)
        await tab.sees(f"Race {NAME}")

        await tab.open()
        await tab.page.locator("[name=pasted]").fill(f"Try this: {server.url}/b/{bot.id}.")
        await tab.page.keyboard.press("Enter")
        await tab.press(f"Race {NAME}")
        await tab.sees("is busy with other games")
        token = await tab.page.evaluate("JSON.parse(localStorage['wordrace:/:player']).token")
        assert len((await wire.hello(server, token=token)).welcome["games"]) == 1
