"""A browser tab, used as a player would use it."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.support.catalogues import CLIENT, STATIC
from wordrace_server.api.page_text import for_script, read_catalogues

in_browser = pytest.mark.asyncio(loop_scope="session")

PATIENCE_MS = 25_000
# Resolves to this computer, but is no secure context, like an address on a home network.
LAN_HOST = "wordrace.lan"
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "reduced_motion": "reduce",
}
DESKTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}

_GO = """url => {
    if (url !== location.href) history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Tab:
    def __init__(self, page, url, faults=None):
        #: The uncaught errors so far. A test that expects some takes them out.
        self.faults = faults
        self.page = page
        self.url = url
        self.played = page.locator(".area .row:has([data-mark=G], [data-mark=Y], [data-mark=B])")
        self.typing = page.locator(".area .typing")
        self.pending = page.locator(".area .pending")
        self.spoken = page.get_by_role("log")

    @staticmethod
    def storage_of(player, url):
        me, address = player.identity, urlsplit(url)
        value = json.dumps({"id": me.id, "name": me.name, "bot": me.bot, "token": me.token})
        item = {"name": f"wordrace:{address.path}/:player", "value": value}
        return {"origins": [{"origin": url.removesuffix(address.path), "localStorage": [item]}]}

    async def open(self, path=""):
        await self.page.goto(f"{self.url}/{path}")
        await expect(self.page.locator(".splash")).to_have_count(0)
        return self

    async def go(self, path):
        """Follows a link, without loading the page again."""
        await self.page.evaluate(_GO, f"{self.url}/{path}")

    async def with_source(self):
        """Lets a test `import("/js/…")`. Those modules share no state with the page's script."""
        catalogues = read_catalogues(STATIC / "text")
        language = await self.page.locator("html").get_attribute("lang")
        await self.page.evaluate(
            f"() => {{ {for_script(catalogues, language).decode()} self.CATALOGUE = CATALOGUE; }}"
        )
        await self.page.route(
            f"{self.url}/js/**",
            lambda route: route.fulfill(path=CLIENT / urlsplit(route.request.url).path[1:]),
        )
        return self

    async def another(self):
        return Tab(await self.page.context.new_page(), self.url)

    def control(self, name):
        scope = self.page.locator("dialog[open]:last-of-type, body:not(:has(dialog[open]))")
        return scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))

    async def press(self, *names):
        for name in names:
            await self.control(name).click()

    async def fill(self, label, text):
        await self.page.get_by_label(label).fill(text)

    async def choose(self, name):
        await self.page.get_by_role("radio", name=name, exact=True).check()

    async def give_name(self, name):
        await self.fill("Your name", name)
        await self.page.keyboard.press("Enter")

    async def sees(self, *texts):
        for text in texts:
            shown = self.page.locator("#app, dialog, #toast, #connection").get_by_text(text)
            await expect(shown.filter(visible=True).first).to_be_visible()

    async def type(self, text):
        await expect(self.typing).to_be_visible()
        if not text.isascii():
            # Playwright inserts such letters with no key press, which would have moved the focus.
            await self.page.get_by_label("Your guess").focus()
        await self.page.keyboard.type(text)

    async def guess(self, *words):
        for word in words:
            await self.type(word + "\n")
            await expect(self.spoken).to_contain_text(f": {word}. ")

    async def tap(self, *keys):
        for key in keys:
            await self.page.locator(f".key[aria-label='{key}'], .key:text-is('{key}')").tap()

    async def has_rows(self, *words):
        await expect(self.played).to_have_text([word.upper() for word in words])

    async def set_hidden(self, hidden):
        """Headless tabs are never hidden, so this tells the page what a browser would."""
        await self.page.evaluate(_SET_HIDDEN, hidden)

    async def pasted(self):
        """What the clipboard holds, found by pasting it into a blank page."""
        blank = await self.page.context.new_page()
        await blank.set_content("<textarea></textarea>")
        await blank.locator("textarea").press("ControlOrMeta+v")
        text = await blank.locator("textarea").input_value()
        await blank.close()
        return text


async def race(host, *rivals, **settings):
    """A race on "crane" among SDK players, already begun. Returns each one's game."""
    settings = {"word": "crane", "countdown": 0, "seats": 1 + len(rivals)} | settings
    games = [await host.create(mode="race", **settings)]
    games += [await rival.join(games[0].id) for rival in rivals]
    await games[0].start()
    return games


async def match_of(host, *guests, **fields):
    """A match among SDK players in its lobby, on known words. Returns each one's match."""
    usual = {"words": ["crane", "planet", "slate"], "settings": {"countdown": 0}}
    match = await host.create_match(**usual | fields)
    return [match, *[await guest.join_match(match.id) for guest in guests]]


async def solve(word, *matches):
    """Each solves the current round, in this order."""
    for match in matches:
        await match.wait_for(lambda view: view.status == "playing")
        await (await match.round()).guess(word)
