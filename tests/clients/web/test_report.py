"""The report of a class and of homework, and what is made from it."""

import asyncio
import zipfile

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of
from tests.support.catalogues import said

pytestmark = in_browser

WORDS = [{"word": "crane", "clue": "A bird"}, {"word": "piece", "clue": "A bit"}]
TITLE = "Größe 3"
YEAR = "new Date().getFullYear()"
# Each pupil's guesses at each word. Whoever has not found it then gives up.
GUESSES = {"Ada": [["crane"], ["peace"]], "Bob": [["crate", "crane"], ["peace", "piece"]]}


async def play(game, guesses):
    for word in guesses:
        await game.guess(word)
    if game.my_turn:
        await game.resign()


async def homework(teacher, pupils):
    made = await teacher.create_challenge(words=WORDS, title=TITLE)
    for pupil, words in zip(pupils, GUESSES.values(), strict=True):
        for guesses in words:
            await play(await pupil.play_challenge(made.id), guesses)
    return f"c/{made.id}"


async def lesson(teacher, pupils):
    rules = {"countdown": 0, "host_plays": False}
    match, *seats = await match_of(teacher, *pupils, words=WORDS, title=TITLE, settings=rules)
    for round in (1, 2):
        await match.next()
        for seat, words in zip(seats, GUESSES.values(), strict=True):
            await seat.wait_for(lambda view, round=round: view.round == round)
            await play(await seat.round(), words[round - 1])
        await match.wait_for(lambda view: view.status != "playing")
    return f"m/{match.id}"


@pytest.mark.parametrize("played", [homework, lesson])
async def test_it_tells_the_hard_words_and_makes_a_list_of_them(phone, sdk, played):
    lee, *pupils = [await sdk(name) for name in ("Ms Lee", *GUESSES)]
    path = await played(lee, pupils)
    await (await (await phone(pupils[0])).open(f"{path}/report")).sees("Not available")
    tab = await (await phone(lee)).open()
    await expect(tab.control(TITLE)).to_contain_text(f"{await tab.page.evaluate(YEAR)}")
    await tab.go(f"{path}/report")
    await expect(tab.page.locator(".hard")).to_have_text(
        ["piece1 of 2 missed itA bitpeace ×2", "crane0 of 2 missed itA birdcrate ×1"]
    )
    await expect(tab.page.locator(".grid tr")).to_have_text(
        ["Namecranepiece", "Ada 1 of 2 solved1×", "Bob 2 of 2 solved22"]
    )
    await tab.press("Make a list of the missed word")
    await tab.page.wait_for_url("**/lists/*")
    saved = await lee.saved_list(tab.page.url.rpartition("/")[2])
    assert saved.title == f"Missed words · {TITLE}"
    assert [(one.word, one.clue) for one in saved.words] == [("piece", "A bit")]


async def test_downloads_have_the_servers_names_and_the_pages_language(phone, sdk):
    lee, *pupils = [await sdk(name) for name in ("Ms Lee", *GUESSES)]
    path = await homework(lee, pupils)
    tab = await (await phone(lee, language="de")).open(f"{path}/report")
    files = {}
    for suffix, name in (("xlsx", said("de", "report.spreadsheet")), ("csv", "CSV")):
        async with tab.page.expect_download() as saving:
            await tab.press(name)
        files[suffix] = file = await saving.value
        assert "Größe" in file.suggested_filename
        assert file.suggested_filename.endswith(f".{suffix}")
    with zipfile.ZipFile(await files["xlsx"].path()) as book:
        assert "Wörter" in book.read("xl/workbook.xml").decode()
    assert "Bob" in (await files["csv"].path()).read_text("utf-8")


async def test_a_button_dims_while_its_file_is_being_made(phone, sdk):
    lee = await sdk("Ms Lee")
    tab = await (await phone(lee)).open(f"c/{(await lee.create_challenge(words=WORDS)).id}/report")
    held = asyncio.get_running_loop().create_future()
    await tab.page.route("**/results.csv*", lambda route: held.set_result(route), times=1)
    await tab.press("CSV")
    await expect(tab.control("CSV")).to_have_css("opacity", "0.5")
    await (await held).continue_()
    await expect(tab.control("CSV")).to_have_css("opacity", "1")
