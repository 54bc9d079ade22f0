"""The language of the words: chosen on the home page, and followed by every other screen."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from tests.support.servers import Server

pytestmark = [in_browser, pytest.mark.slow]

MENU = "Language of the words"
PLAY = re.compile("^Play$")


def serving(folder, **settings):
    """Its French words and its Russian ones each have one answer."""
    (folder / "fr").write_text("école", "utf-8")
    (folder / "club").write_text("ёлка", "utf-8")
    lists = f"fr={folder / 'fr'};club={folder / 'club'}"
    server = Server(folder, dictionary=lists, language="fr=fr;club=ru", **settings).start()
    yield server.url
    server.stop()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("languages"), queue_patience=600)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("club"), daily_dictionary="club")


async def speaking(tab, *languages):
    """The browser prefers these languages, while the page's text stays English."""
    script = f"Object.defineProperty(navigator, 'languages', {{value: {list(languages)}}})"
    await tab.page.add_init_script(script)
    return tab


async def opened_game(tab, player):
    await expect(tab.typing).to_be_visible()
    return await player.rest.view(tab.page.url.rpartition("/")[2])


async def test_the_browsers_language_is_offered_and_then_followed(phone, sdk, url):
    ada, bob, cy = [await sdk(name, url) for name in ("Ada", "Bob", "Cy")]
    answer = (await (await cy.create(mode="daily")).resign()).answer
    await (await ada.create(mode="daily")).guess(answer)
    tab = await (await speaking(await phone(ada, url), "ja", "fr-CA", "en")).open()
    await tab.sees("You can also play with words in French", "Next one in")
    await expect(tab.page.get_by_label(MENU)).to_have_value("en")
    await tab.press("Play in French")
    await tab.sees("One word for everybody")
    await tab.open()
    await expect(tab.page.get_by_label(MENU)).to_have_value("fr")
    await expect(tab.control("Play in French")).to_have_count(0)

    await tab.press("Daily #")
    await tab.type("ecole\n")
    await tab.press("More days")
    await tab.sees("Words: French")
    await expect(tab.page.locator(".day[aria-current]")).to_have_attribute("data-mark", "G")
    await tab.press("Home", "Leaders")
    await tab.sees("Words: French")
    await expect(tab.page.locator("tbody bdi")).to_have_text(["Ada"])
    await tab.press("Home", "Statistics")
    await tab.sees("this daily: French")
    await tab.press("école", "Reset")
    await tab.sees("Words: French", "Your streak falls from 1 to 0.")
    await tab.press("Reset")
    await tab.sees("is reset")
    assert (await ada.stats(dictionary="fr")).current_streak == 0
    assert (await ada.stats()).current_streak == 1

    await tab.press("Home", "Race friends")
    await tab.sees("Words: French")
    await tab.press("Home", "Pick a word for friends")
    await tab.fill("Your word", "ecole")
    await tab.press("Create challenge", "Show the word")
    await tab.sees("Words: French")
    await expect(tab.page.get_by_role("img", name="The word is école")).to_be_visible()
    await tab.press("Home", "No clock, no rivals", PLAY)
    assert (await opened_game(tab, ada)).settings.dictionary == "fr"

    english = asyncio.create_task(bob.quick_match())
    await tab.press("Home", "Quick match")
    await tab.sees("Words: French", "Nobody else is waiting.")
    game = await cy.quick_match(dictionary="fr")
    await expect(tab.page).to_have_url(f"{url}/g/{game.id}")
    assert not english.done()
    english.cancel()


@pytest.mark.long
async def test_a_shared_daily_keeps_its_language_and_changes_no_choice(phone, url):
    tab = await (await phone(url=url)).open("daily?dictionary=fr")
    await tab.sees("Words: French")
    await tab.give_name("Dee")
    await tab.press(PLAY)
    await tab.type("ecole\n")
    await tab.press("More days")
    await tab.sees("Words: French")
    await tab.press("Share a link to the daily")
    await tab.sees("Copied")
    assert await tab.pasted() == f"{url}/daily?dictionary=fr"
    await tab.press("Home")
    await expect(tab.page.get_by_label(MENU)).to_have_value("en")

    other = await (await tab.another()).open()
    await other.page.get_by_label(MENU).select_option("fr")
    await expect(tab.page.get_by_label(MENU)).to_have_value("fr")
    await (await tab.open("daily")).sees("Words: French", "See your result")
    await (await tab.open("daily?number=7")).sees("Daily #7", "Words: English")
    await tab.press(PLAY)
    await expect(tab.typing).to_be_visible()
    await tab.press("Give up", "Give up", "More days")
    await tab.sees("Words: English")
    await (await tab.open("daily?dictionary=klingon")).sees("There is no such dictionary here")


@pytest.mark.long
async def test_a_hosts_daily_stays_and_a_lost_dictionary_is_explained(phone, sdk, club):
    ada = await sdk("Ada", club)
    tab = await (await speaking(await phone(ada, club), "fr")).open()
    await tab.press("No, thanks")
    await tab.open()
    await tab.sees("The daily: club. Other games: English.")
    await expect(tab.control("Play in French")).to_have_count(0)
    await tab.press("Daily #")
    assert (await opened_game(tab, ada)).settings.dictionary == "club"

    lose = "localStorage.setItem('wordrace:/:dictionary', '\"latin\"')"
    for path, then in [
        ("", "Other games: English"),
        ("#archive", "Words: club"),
        ("#quick", "Look for a rival"),
    ]:
        await tab.page.evaluate(lose)
        await (await tab.open(path)).sees("no longer has the words that you chose (latin)", then)
    await expect(tab.page.get_by_role("timer")).to_have_count(0)
    await tab.press("Look for a rival")
    await tab.sees("Words: English", "Nobody else is waiting.")
