"""The Caddyfile of docs/sign-in.md, with a sign-in service that goes by a cookie."""

import asyncio
import re
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from tests.support.ports import free_port
from tests.support.programs import need
from tests.support.servers import Server, _Process, environment, wordrace

pytestmark = [in_browser, pytest.mark.xdist_group("sign-in")]

GUIDE = (Path(__file__).parents[3] / "docs/sign-in.md").read_text()
AROUND = """{
	admin off
	default_bind 127.0.0.1
}
http://127.0.0.1:9091 {
	@nobody not header Cookie *session=*
	respond @nobody 401
	@lapsed header Cookie *session=lapsed*
	redir @lapsed http://127.0.0.1:9091/sign-in
	header Remote-User {cookie.session}
}
"""


class Caddy(_Process):
    def start(self, upstream):
        self.front, self.side = (f"http://127.0.0.1:{port}" for port in (self.port, free_port()))
        text = AROUND + re.search(r"```caddyfile\n(.*?)```", GUIDE, re.DOTALL)[1]
        places = {"words.example.org": self.front, "terminals.example.org": self.side}
        places |= {":9091": f":{free_port()}", ":8000": f":{upstream.port}"}
        config = self.folder / "Caddyfile"
        config.write_text(re.sub("|".join(places), lambda found: places[found[0]], text))
        homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        self._launch([need("caddy"), "run", "--config", config], environment(self.folder) | homes)
        return self.wait_until_ready()

    def ready(self):
        return "serving initial configuration" in self.log


@pytest.fixture(scope="module")
def office(tmp_path_factory, redis_url):
    data = {"redis_url": redis_url, "key_prefix": "office:"}
    caddy = Caddy(tmp_path_factory.mktemp("office"))
    before = Server(caddy.folder / "before", **data)
    proxy = {"identity_header": "Remote-User", "trusted_proxies": "127.0.0.1"}
    server = Server(caddy.folder / "server", **data | proxy)
    try:
        before.start()
        caddy.start(server.start())
        yield SimpleNamespace(front=caddy.front, side=caddy.side, before=before.url, data=data)
    finally:
        for process in (caddy, server, before):
            process.stop()


async def signed_in(tab, identity, path=""):
    await tab.page.context.add_cookies([{"name": "session", "value": identity, "url": tab.url}])
    await tab.page.goto("about:blank")
    return await tab.open(path)


async def is_called(tab, name):
    await expect(tab.page.get_by_label("Your name")).to_have_value(name)


async def test_a_person_is_one_player_in_every_browser(office, phone, sdk, tmp_path):
    old = await sdk("Countess", url=office.before)
    new = await signed_in(await phone(url=office.front), "ada@example.org")
    await new.press("Daily")
    await new.guess("lamps")

    laptop = await signed_in(await phone(old, url=office.front), "ada@example.org")
    await laptop.press("I am Countess")
    await laptop.press("Carry on")
    await laptop.has_rows("lamps")
    await new.open("#settings")
    await is_called(new, "Countess")
    await expect(new.control("Sign out of this device")).to_have_count(0)

    for shared in (laptop, new):
        await signed_in(shared, "bob@example.org", "#settings")
        await is_called(shared, "bob")

    def terminal(*arguments, server=office.side):
        done = wordrace(*arguments, "--server", server, home=tmp_path)
        return done.stdout + done.stderr

    assert "address for terminals" in terminal("me", "rename", "Eve", server=office.front)
    assert re.search('"Sign in a terminal".* --server URL', terminal("me", "rename", "Eve"))
    await new.press("Sign in a terminal")
    await new.sees("wordrace me sign-in --server URL")
    code = await new.page.locator("dialog .code").inner_text()
    assert "signed in as bob" in terminal("me", "sign-in", code)
    terminal("bot", "random", "--solo", "--games", "1")
    listed = wordrace("admin", "list", home=tmp_path, **office.data).stdout
    assert "<made by bob@example.org>" in listed

    german = await signed_in(await phone(url=office.front, language="de"), "bob@example.org")
    wordrace("admin", "remove", "bob@example.org", "--yes", home=tmp_path, **office.data)
    await german.sees("Der Host hat dich von diesem Server entfernt")
    await german.open()
    await german.sees("Der Host hat dich von diesem Server entfernt")
    assert "no longer knows" in terminal("me")


@pytest.mark.parametrize("only_in_cookie", [False, True])
async def test_a_shared_browser_keeps_a_player_for_their_owner(office, phone, sdk, only_in_cookie):
    old = await sdk("Grace", url=office.before)
    guest, owner = (f"{name}-{only_in_cookie}".lower() for name in ("guest", "owner"))
    tab = await phone(*[old][only_in_cookie:], url=office.front)
    if only_in_cookie:
        name, folder = f"wordrace-{httpx.URL(tab.url).port}", f"{office.front}/v1/browser/"
        cookie = {"name": name, "value": old.identity.token, "url": folder}
        await tab.page.context.add_cookies([cookie])
    await signed_in(tab, guest, "#settings")
    await tab.press("Go on without them")
    await is_called(tab, guest)
    await signed_in(tab, guest, "#settings")
    await is_called(tab, guest)
    await expect(tab.control("I am Grace")).to_be_visible()

    await signed_in(tab, owner, "#settings")
    await tab.sees("Is the player who is saved in this browser yours?")
    await tab.press("I am Grace")
    await is_called(tab, "Grace")
    await is_called(await signed_in(await phone(url=office.front), owner, "#settings"), "Grace")
    await signed_in(tab, guest, "#settings")
    await is_called(tab, guest)
    await expect(tab.control("I am Grace")).to_have_count(0)


async def test_the_projector_is_a_strangers(office, phone):
    wall = await signed_in(await phone(url=office.front), "cy@example.org")
    made = await wall.page.request.post(f"{office.front}/v1/matches", data={"words": ["crane"]})
    match = await made.json()
    heard = asyncio.Queue()
    wall.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: heard.put_nowait(f))
    )
    async with wall.page.expect_response(f"**/v1/matches/{match['id']}") as answer:
        await wall.open(f"m/{match['id']}?projector")
    await wall.sees(match["id"])
    assert set(match["actions"]) - {"join"}
    assert (await (await answer.value).json())["actions"] == ["join"]
    assert '"player":null' in await asyncio.wait_for(heard.get(), 30)


@pytest.mark.parametrize("cookie", [{"value": "lapsed"}, {"value": "", "expires": 1}])
async def test_a_sign_in_that_ends_asks_for_a_reload(office, phone, cookie):
    tab = await signed_in(await phone(url=office.front), "eve@example.org", "#settings")
    await is_called(tab, "eve")
    await tab.page.wait_for_load_state("networkidle")
    await tab.page.context.add_cookies([{"name": "session", "url": tab.url, **cookie}])
    await tab.press("Sign in a terminal")
    await tab.sees("Your sign-in to this site has ended. Reload the page")


async def test_a_visitor_cannot_send_the_header_themselves(office):
    async with httpx.AsyncClient(headers={"Remote-User": "boss"}, trust_env=False) as http:
        for url in (office.front, office.side):
            assert (await http.get(f"{url}/v1/me")).status_code == 401
        assert (await http.get(f"{office.side}/v1/leaderboards/daily")).status_code == 401
        answer = await http.get(f"{office.front}/v1/me", headers={"Cookie": "session=dee"})
        assert answer.json()["name"] == "dee"
