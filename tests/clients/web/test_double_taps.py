"""Two taps in one place do one thing, with a finger or a mouse, whatever the first has opened."""

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser


class Finger:
    """Its taps say when they were made, so a busy machine cannot draw two of them apart."""

    def __init__(self, tab, session):
        self.tab, self.session = tab, session

    @classmethod
    async def on(cls, tab):
        return cls(tab, await tab.page.context.new_cdp_session(tab.page))

    async def tap(self, name):
        await self.tab.control(name).click(trial=True)
        box = await self.tab.control(name).bounding_box()
        self.place = {"x": box["x"] + box["width"] * 0.75, "y": box["y"] + box["height"] / 2}
        self.now = await self.tab.page.evaluate("Date.now() / 1000")
        await self.again(after=0)

    async def again(self, after=0.45):
        """Chromium itself counts taps as a pair only within 0.4 s, and Safari never does."""
        self.now += after
        for kind, points in (("touchStart", [self.place]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": self.now}
            await self.session.send("Input.dispatchTouchEvent", touch)


class Mouse(Finger):
    async def again(self, after=0.2):
        await self.tab.page.mouse.move(**self.place)
        await self.tab.page.mouse.down(click_count=2 if after else 1)
        await self.tab.page.mouse.up(click_count=2 if after else 1)


def posts_of(tab):
    posts = []
    tab.page.on("request", lambda r: r.method == "POST" and posts.append(r.url.split("/v1/")[1]))
    return posts


async def move_under(pointer, name):
    """Where a control lands depends on the screen's size, so this puts it in the worst place."""
    await pointer.tab.control(name).evaluate(
        """(control, {x, y}) => Object.assign(control.style,
            {position: "fixed", left: `${x - 20}px`, top: `${y - 20}px`})""",
        pointer.place,
    )


@pytest.mark.parametrize("kind", [Finger, Mouse])
async def test_the_second_tap_neither_confirms_nor_dismisses(phone, sdk, kind):
    tab = await (await phone(await sdk("Ada"))).open("#settings")
    pointer, posts = await kind.on(tab), posts_of(tab)
    await pointer.tap("Sign out other devices")
    await move_under(pointer, "Sign them out")
    await pointer.again()
    await tab.press("Cancel")

    await pointer.tap("Delete me")
    await tab.sees("Delete yourself?")
    assert await tab.page.evaluate("p => document.elementFromPoint(p.x, p.y).open", pointer.place)
    await pointer.again()
    await tab.press("Cancel")
    assert posts == []


@pytest.mark.parametrize("kind", [Finger, Mouse])
async def test_any_button_that_asks_the_server_acts_once(phone, sdk, kind):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#settings")
    await tab.with_source()
    await tab.page.evaluate(
        """async () => {
            const { button } = await import("/js/widgets/controls.js");
            const { createGame } = await import("/js/server/rest.js");
            const make = button("Make one", () => createGame({}));
            const step = button("Step", () => document.title += "+");
            document.querySelector("main").prepend(make, step);
        }"""
    )
    pointer, posts = await kind.on(tab), posts_of(tab)
    async with tab.page.expect_response("**/v1/games"):
        await pointer.tap("Make one")
    await expect(tab.page.locator(".busy")).to_have_count(0)
    await pointer.again()
    await pointer.tap("Step")
    await pointer.again()
    await tab.page.wait_for_function("() => document.title.endsWith('++')")
    assert posts == ["games"]


async def test_a_double_tap_makes_one_of_anything(phone):
    tab = await (await phone()).open()
    finger, posts = await Finger.on(tab), posts_of(tab)
    for path, typed, control, next_screen in [
        ("", {"Your name": "Ada"}, "Let's play", "Ready, Ada?"),
        ("", {}, "Race friends", "Invite friends"),
        ("#solo", {}, "Play", "Enter"),
        ("#challenge", {"Your word": "crane"}, "Create challenge", "How everyone did"),
        ("#league", {"name": "Family"}, "Create league", "Family"),
        ("#settings", {}, "Move to another device", "The code works once"),
    ]:
        await tab.go(path)
        await expect(tab.page.locator("#app[inert]")).to_have_count(0)
        for label, text in typed.items():
            await tab.fill(label, text)
        await finger.tap(control)
        await finger.again()
        await tab.sees(next_screen)
    made = [post for post in posts if post != "browser/cookie"]
    assert made == ["players", "matches", "games", "challenges", "leagues", "me/transfer-code"]


async def test_a_later_tap_in_the_same_place_counts(phone, sdk):
    tab = await (await phone(await sdk("Ada"))).open("#settings")
    finger = await Finger.on(tab)
    await finger.tap("Sign out other devices")
    await move_under(finger, "Sign them out")
    await finger.again(after=30)
    await tab.sees("Your other devices are signed out")
