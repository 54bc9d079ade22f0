"""The theme while the page loads, and the chime."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from tests.support.long_run import long_only

pytestmark = in_browser

LIGHT, DARK, BLACK = (251, 246, 238), (21, 17, 38), (0, 0, 0)
# Keeps the page's audio within reach, and counts the notes that have been played to their end.
LISTEN = """
    window.notes = 0;
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
    window.OscillatorNode = class extends OscillatorNode {
        constructor(...given) { super(...given); this.onended = () => window.notes++; }
    };
"""


@pytest.mark.parametrize(
    ("device", "chosen", "paper"),
    [
        ("dark", [], DARK),
        long_only("light", ["Dark"], DARK),
        ("light", ["Dark", "High"], BLACK),
        ("dark", ["Light"], LIGHT),
    ],
)
async def test_the_theme_is_there_before_the_script_is(phone, sdk, device, chosen, paper):
    tab = await (await phone(await sdk("Ada"), color_scheme=device)).open("#settings")
    for name in chosen:
        await tab.choose(name)
    root = tab.page.locator("html")
    await expect(root).to_have_css("background-color", f"rgb{paper}")

    await tab.page.route("**/static/page.*.js", lambda route: route.abort())
    await tab.page.reload()
    await tab.sees("Loading…")
    assert await root.evaluate(
        """root => {
            const { backgroundColor, colorScheme } = getComputedStyle(root);
            const toolbar = new Option().style;
            toolbar.color = root.querySelector("meta[name=theme-color]").content;
            return [backgroundColor, toolbar.color, colorScheme];
        }"""
    ) == [f"rgb{paper}", f"rgb{paper}", "light" if paper == LIGHT else "dark"]


async def test_a_theme_reaches_other_tabs_and_needs_no_storage(phone, sdk):
    tab = await (await phone(await sdk("Ada"))).open("#settings")
    other = await (await tab.another()).open()
    await tab.choose("Dark")
    await expect(other.page.locator("html")).to_have_attribute("data-theme", "dark")

    await tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    await tab.choose("Light")
    await tab.page.emulate_media(color_scheme="dark", contrast="more")
    await expect(tab.page.locator("html")).to_have_attribute("data-contrast", "high")
    await expect(tab.page.locator("html")).to_have_attribute("data-theme", "light")


async def listening_in_a_lobby(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race", seats=5)
    tab = await phone(ada)
    await tab.page.add_init_script(LISTEN)
    await tab.open(f"g/{game.id}")
    await tab.page.locator("h1").tap()
    await audio_has(tab, "audio.state", "running")
    return tab, game


async def audio_has(tab, expression, value):
    async with asyncio.timeout(10):
        while await tab.page.evaluate(expression) != value:
            await tab.page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("stop", ["suspend", "close"])
async def test_the_chime_sounds_after_the_browser_has_stopped_the_audio(phone, sdk, stop):
    tab, game = await listening_in_a_lobby(phone, sdk)
    await tab.set_hidden(True)
    await tab.page.evaluate(f"audio.{stop}()")
    await (await sdk("Bob")).join(game.id)
    await audio_has(tab, "notes", 2)


async def test_audio_that_only_a_tap_may_wake_is_woken_and_plays_no_stale_chime(phone, sdk):
    """As after a phone call on an iPhone: asking to resume does nothing until the next tap."""
    tab, game = await listening_in_a_lobby(phone, sdk)
    await tab.set_hidden(True)
    await tab.page.evaluate(
        """async () => {
            await audio.suspend();
            const resume = audio.resume.bind(audio);
            const woken = Promise.withResolvers();
            audio.resume = () => {
                if (window.event?.isTrusted && event instanceof UIEvent) woken.resolve(resume());
                return woken.promise;
            };
        }"""
    )
    await (await sdk("Bob")).join(game.id)
    await tab.sees("Players 2/5")
    await tab.set_hidden(False)
    await tab.page.locator("h1").tap()
    await audio_has(tab, "audio.state", "running")
    woken_at = await tab.page.evaluate("audio.currentTime")
    await audio_has(tab, f"audio.currentTime > {woken_at + 1}", True)
    assert await tab.page.evaluate("notes") == 0

    await tab.set_hidden(True)
    await (await sdk("Cy")).join(game.id)
    await audio_has(tab, "notes", 2)
