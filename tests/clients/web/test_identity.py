"""Staying the same player, and leaving and coming back on purpose."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.proxy import nginx
from tests.clients.web.tab import LAN_HOST, Tab, in_browser, match_of, race
from tests.support.relay import Relay
from tests.support.waiting import eventually
from wordrace_client import Unauthorized

pytestmark = in_browser


async def has_cookies(tab, count):
    async def counted():
        return len(await tab.page.context.cookies()) == count

    await eventually(counted)
    return await tab.page.context.cookies()


async def wipe_storage(tab):
    """From a page without the client, which would store its player again as its socket opens."""
    await tab.page.goto(f"{tab.url}/healthz")
    await tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")


async def sign_in(tab, code):
    await tab.press("Sign in with a code")
    await tab.fill(re.compile("^Code"), code)
    await tab.press("Sign in")


async def test_a_stored_player_outlives_their_storage_on_any_page(phone, sdk, server):
    ada = await sdk("Ada")
    game, _ = await race(ada, await sdk("Bob"))
    await game.guess("trace")
    tab = await (await phone(ada, server.url.replace("127.0.0.1", LAN_HOST))).open()
    [cookie] = await has_cookies(tab, 1)
    assert cookie["httpOnly"] and cookie["path"] == "/v1/browser"
    await wipe_storage(tab)
    await tab.open(f"g/{game.id}")
    await tab.has_rows("trace")

    await wipe_storage(tab)
    await tab.page.route("**/browser/cookie", lambda route: route.abort())
    await tab.open()
    await tab.sees("One moment")
    await expect(tab.page.get_by_label("Your name")).to_have_count(0)
    await tab.page.unroute("**/browser/cookie")
    await tab.page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    await tab.sees("Ready, Ada?")


async def test_ports_and_prefixes_of_one_host_keep_their_own_players(phone, server, tmp_path):
    plain = server.url.replace("127.0.0.1", LAN_HOST)
    with nginx(server.url, tmp_path) as secure:
        async with Relay(server.url) as relay:
            other_port = relay.url.replace("127.0.0.1", LAN_HOST)
            urls = [plain, other_port, secure, secure.removesuffix("/games/words")]
            page = (await phone(ignore_https_errors=True)).page
            tabs = [Tab(page, url) for url in urls]
            for number, tab in enumerate(tabs, 1):
                await (await tab.open()).give_name(f"Ada {number}")
                cookies = await has_cookies(tab, number)
            assert sum(cookie["secure"] for cookie in cookies) == 2
            for number, tab in enumerate(tabs, 1):
                await wipe_storage(tab)
                await (await tab.open()).sees(f"Ready, Ada {number}?")


async def test_signing_out_warns_and_clears_everything(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#settings")
    await has_cookies(tab, 1)
    await tab.press("Sign out of this device")
    await tab.sees("There is no way back in")
    await tab.press("Cancel")
    code = (await ada.recovery_code()).code
    await tab.press("Sign out of this device")
    await tab.sees("Your recovery code signs you back in")
    await tab.press("Sign out")
    await tab.sees("How to play")
    await has_cookies(tab, 0)
    with pytest.raises(Unauthorized):
        await ada.me()
    await (await tab.open()).sees("How to play")
    await expect(tab.page.get_by_text("has been signed out")).to_have_count(0)

    await sign_in(tab, code)
    await has_cookies(tab, 1)
    await tab.press("Settings", "Delete me", "Delete")
    await has_cookies(tab, 0)
    assert await tab.page.evaluate("localStorage.getItem('wordrace:/:player')") is None


@pytest.mark.parametrize("kind", ["game", "match"])
async def test_a_device_that_is_signed_out_in_play_can_go_back(phone, sdk, kind):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    played, _ = await (race if kind == "game" else match_of)(ada, bob)
    if kind == "match":
        await played.next()
    laptop = await sdk(None, token=(await ada.redeem((await ada.transfer_code()).code)).token)
    tab = await (await phone(ada)).open(f"{kind[0]}/{played.id}")
    await tab.guess("trace")
    await laptop.sign_out_others()
    await tab.sees(f"If you were playing this {kind}")
    await tab.page.reload()
    await tab.sees("This device has been signed out")
    await sign_in(tab, (await laptop.transfer_code()).code)
    await tab.has_rows("trace")
    await tab.guess("slate")


async def test_a_lost_reply_does_not_spend_a_transfer_code(phone, sdk):
    code = (await (await sdk("Ada")).transfer_code()).code
    tab = await (await phone()).open()

    async def lose_reply(route):
        assert (await route.fetch()).ok
        await route.abort()

    await tab.page.route("**/v1/sessions", lose_reply, times=1)
    await sign_in(tab, code)
    await tab.sees("Can't reach the server")
    with pytest.raises(Unauthorized):
        await (await sdk("Bob")).redeem(code)
    await sign_in(await tab.open(), code)
    await tab.sees("Ready, Ada?")


async def test_only_its_own_button_closes_a_recovery_code(phone, sdk):
    tab = await (await phone(await sdk("Ada"))).open()
    await tab.press("Settings", "Make a recovery code", "Make it")
    code = await tab.page.locator(".code").inner_text()
    await tab.page.touchscreen.tap(5, 5)
    for _ in range(3):
        await tab.page.keyboard.press("Escape")
    await tab.page.go_back()
    await tab.sees("Ready, Ada?", code)
    async with tab.page.expect_event("dialog") as asked:
        await tab.page.close(run_before_unload=True)
    await (await asked.value).dismiss()
    await tab.press("I have saved it")
    await expect(tab.page.locator("dialog")).to_have_count(0)
