"""The queue, for a phone that sleeps or loses its signal."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.line import Line
from tests.clients.web.tab import in_browser
from tests.support.servers import Server
from tests.support.waiting import eventually

pytestmark = in_browser

# As on a phone that sleeps: the date moves on, but `performance.now()` never makes up the time.
STOPPABLE_CLOCK = """{
    const real = performance.now.bind(performance);
    let lost = 0, stoppedAt = null;
    performance.now = () => (stoppedAt ?? real()) - lost;
    window.stopClock = () => { stoppedAt = real(); };
    window.startClock = () => { lost += real() - stoppedAt; stoppedAt = null; };
}"""


def serving(folder, **settings):
    server = Server(folder, queue_patience=600, **settings).start()
    yield server.url
    server.stop()


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """It voids no match within a test, and allows one game at a time."""
    limits = {"rate_limits": "on", "limit_open_games": 1}
    yield from serving(tmp_path_factory.mktemp("patient"), void_seconds=60, **limits)


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("hasty"), void_seconds=3)


async def queued(phone, player, url, rivals="People"):
    tab = await phone(player, url)
    await tab.page.add_init_script(STOPPABLE_CLOCK)
    await tab.open("#quick")
    await tab.choose(rivals)
    await tab.sees("Nobody else is waiting.")
    return tab


async def fall_asleep(tab):
    await tab.set_hidden(True)
    await tab.page.evaluate("stopClock()")


async def wake(tab):
    await tab.page.evaluate("startClock()")
    await tab.set_hidden(False)


async def test_a_phone_that_slept_through_the_start_gets_the_match(phone, sdk, patient):
    url = patient
    ada, bob = await sdk("Ada", url), await sdk("Bob", url)
    async with Line(url) as line:
        tab = await queued(phone, ada, line.url)
        await fall_asleep(tab)
        awake = await tab.page.evaluate("performance.now()") + 1000
        line.mute("down")
        game = await bob.quick_match()
        # By the page's own clock, the race then began before it had queued.
        await eventually(lambda: bob.now() > game.view.starts_at + awake, timeout=50)
        line.cut()
        await wake(tab)
        await expect(tab.page).to_have_url(f"{line.url}/g/{game.id}")

        await bob.rest.resign(game.id)
        while (await ada.rest.view(game.id)).status == "playing":
            await ada.rest.guess(game.id, "fuzzy")
        await tab.sees("You win!", "Your rating: 1,5", "(+", "A rematch is unrated.")
        await tab.press("New rival")
        await tab.sees("Looking for a rival")
        await tab.press("Stop looking")


@pytest.mark.parametrize("mishap", ["asleep", "no signal"])
async def test_a_match_that_the_phone_never_showed_is_void(phone, sdk, hasty, mishap):
    url = hasty
    ada, bot = await sdk("Ada", url), await sdk("Robot", url, bot=True)
    async with Line(url) as line:
        tab = await queued(phone, ada, line.url, "People or bots")
        if mishap == "asleep":
            await fall_asleep(tab)  # its socket still answers pings
        else:
            line.mute("up")
            line.mute("down")
            await tab.press("Stop looking")
        void = await bot.quick_match()
        assert (await asyncio.wait_for(void.finished(), 20)).status == "cancelled"
        assert (await ada.stats()).races.played == (await bot.stats()).races.played == 0

        if mishap == "asleep":
            await wake(tab)
            await tab.sees("You missed a match", "Looking for a rival")
            game = await asyncio.wait_for(bot.quick_match(), 20)
            await expect(tab.page).to_have_url(f"{line.url}/g/{game.id}")
            await tab.sees("The fewest guesses win.")
        else:
            await tab.open(f"g/{void.id}")
            await tab.sees("This match was called off", "New rival")


async def test_a_refusal_to_queue_is_shown(phone, sdk, patient):
    url = patient
    ada = await sdk("Ada", url)
    solo = await ada.create()
    tab = await phone(ada, url)
    await tab.page.clock.install()
    await tab.open("#quick")
    await tab.sees("You are not in the queue yet", "Finish or resign one first")
    await solo.resign()
    await tab.page.clock.fast_forward(10_000)
    await tab.sees("Looking for a rival", "Nobody else is waiting.")


async def test_a_match_on_a_short_list_says_that_it_is_unrated(phone, sdk, start_server, write):
    url = start_server(dictionary=f"one={write('crane', 'one.txt')},@en", queue_patience=600).url
    ada, bob = await sdk("Ada", url), await sdk("Bob", url)
    tab = await phone(ada, url)
    await tab.page.goto(f"{url}/?dictionary=one#quick")
    game = await bob.quick_match(dictionary="one")
    await tab.sees("Unrated")
    await game.wait_for(lambda view: view.status == "playing")
    await game.guess("crane")
    await ada.rest.resign(game.id)
    await tab.sees("This match was unrated.")
