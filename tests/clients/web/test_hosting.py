"""Plain HTTP on a home network, and a sub-path behind HTTPS."""

from playwright.async_api import expect

from tests.clients.web.proxy import nginx
from tests.clients.web.tab import LAN_HOST, in_browser

pytestmark = in_browser


async def test_under_a_sub_path_behind_https(phone, sdk, server, tmp_path):
    with nginx(server.url, tmp_path) as url:
        tab = await phone(url=url, ignore_https_errors=True)
        requests = []
        tab.page.on("request", lambda request: requests.append(request.url))
        await tab.page.goto(url)
        await tab.give_name("Ada")
        await tab.press("Race friends")
        link = await tab.page.get_by_label("Invitation link").input_value()
        assert link == tab.page.url
        assert link.startswith(f"{url}/m/")

        await tab.page.reload()
        await expect(tab.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
        await (await sdk("Bob")).join_match(link.rpartition("/")[2])
        await tab.sees("Bob")
        await tab.press("Home")
        await tab.sees("Your matches")
        assert [request for request in requests if not request.startswith(url)] == []


async def test_on_plain_http_without_the_clipboard_and_crypto_apis(phone, sdk, server):
    url = server.url.replace("127.0.0.1", LAN_HOST).replace("localhost", LAN_HOST)
    ada = await sdk("Ada")
    game = await ada.create(mode="race", word="crane", countdown=0)
    tab = await (await phone(ada, url)).open(f"g/{game.id}")
    assert await tab.page.evaluate("!navigator.clipboard && !navigator.share && !crypto.subtle")
    await tab.sees("works on the same network", "wordrace serve --share")
    await tab.press("Copy link")
    await tab.sees("Copied")
    assert await tab.pasted() == f"{url}/g/{game.id}"

    bob = await (await sdk("Bob")).join(game.id)
    await game.start()
    await game.guess("crane")
    await bob.resign()
    await tab.sees("You win!")
    await tab.press("Share")
    assert await tab.pasted() == "Wordrace 1/6\n\n🟩🟩🟩🟩🟩"

    await tab.page.evaluate("() => { document.execCommand = () => false; }")
    await tab.press("Share")
    await expect(tab.page.get_by_label("Text to copy")).to_have_value("Wordrace 1/6\n\n🟩🟩🟩🟩🟩")
    await tab.press("Close", "Replay")
    await tab.sees("Not checked")


async def test_links_start_with_the_public_url(phone, sdk, polyglot):
    ada = await sdk("Ada", polyglot)
    game = await ada.create(mode="race")
    tab = await (await phone(ada, polyglot)).open(f"g/{game.id}")
    link = tab.page.get_by_label("Invitation link")
    await expect(link).to_have_value(f"https://words.example/play/g/{game.id}")
    await expect(tab.page.get_by_text("This link works")).to_have_count(0)


async def give_cookies(tab, kilobytes):
    """As other programs on the same host do: a browser sends their cookies to every port."""
    cookies = [{"name": f"c{n}", "value": "x" * 1000, "url": tab.url} for n in range(kilobytes)]
    await tab.page.context.add_cookies(cookies)


async def test_the_cookies_of_other_programs(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race")
    tab = await phone(ada)
    await tab.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { self.lastSocket = super(url); } }"
    )
    await give_cookies(tab, 9)
    await tab.open(f"g/{game.id}")
    await (await sdk("Bob")).join(game.id)
    await tab.sees("Bob")

    await give_cookies(tab, 40)
    await tab.page.evaluate("lastSocket.close()")
    await tab.sees("delete this site's cookies")
    assert (await tab.page.reload()).status == 431
    await expect(tab.page.locator("body")).to_contain_text("delete this site's cookies")
