"""Games in each language's spelling, played in the page."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, race
from tests.support.languages import CASES
from tests.support.long_run import long_only
from wordrace.rules.languages import spelling_of

pytestmark = in_browser

NARROW = {"viewport": {"width": 320, "height": 568}}
_MARKS = "tiles => tiles.map(tile => tile.dataset.mark).join('')"
_BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"


async def runs_right_to_left(boards, count):
    await expect(boards).to_have_count(count)
    for board in await boards.all():
        await expect(board).to_have_attribute("dir", "rtl")
        await expect(board.locator(".tile").first).to_have_attribute("lang", "he")
        assert await board.get_attribute("lang") is None
        first, second, *_ = await board.locator(".tile").evaluate_all(_BOXES)
        assert first["x"] > second["x"]


# Each has a script or a rule of its own. test_parity.py folds every row in the browser.
@pytest.mark.parametrize("languages", ["de tr el he ar", long_only(None)], ids=["some", "all"])
async def test_the_rows_of_the_language_table(phone, sdk, polyglot, languages):
    ada = await sdk("Ada", polyglot)
    tab = await (await phone(ada, polyglot, **NARROW)).open()
    for case in [case for case in CASES if not languages or case.language in languages.split()]:
        spelling = spelling_of(case.language)
        game = await ada.create(dictionary=f"my-{case.language}", word=case.answer)
        await tab.go(f"g/{game.id}")
        await tab.type(case.typed + "\n")
        await expect(tab.played).to_have_text(
            [spelling.upper(spelling.shown(spelling.fold(case.typed)))]
        )
        assert await tab.played.locator(".tile").evaluate_all(_MARKS) == case.marks, case
        direction = "rtl" if case.language in ("he", "ar", "fa") else "ltr"
        assert await tab.page.locator(".area .board").get_attribute("dir") == direction, case
        keys = await tab.page.locator(".key").evaluate_all(_BOXES)
        assert all(key["left"] >= 0 and key["right"] <= 320 and key["width"] > 19 for key in keys)

        if set(case.marks) != {"G"}:
            await game.resign()
        await tab.go(f"g/{game.id}#result")
        answer = tab.page.get_by_label(f"The word is {case.answer}")
        await expect(answer).to_have_text(spelling.upper(case.answer))


async def test_typing_folds_however_the_letters_arrive(phone, sdk, polyglot):
    ada = await sdk("Ada", polyglot)
    tab = await (await phone(ada, polyglot, permissions=["clipboard-write"])).open("#solo")
    method = await tab.page.context.new_cdp_session(tab.page)

    async def compose(text):
        place = {"selectionStart": 1, "selectionEnd": 1}
        await method.send("Input.imeSetComposition", {"text": text} | place)

    await tab.page.get_by_label("Word list").select_option("my-fr")
    await tab.page.get_by_text("More options").click()
    await tab.fill("Choose the word", "cœur")
    await tab.press("Play")
    await tab.sees("Words: my-fr")
    await tab.type("cœ")
    await expect(tab.typing).to_have_text("COE")
    await compose("^")
    await tab.page.keyboard.insert_text("û")
    await compose("ｒ")
    await tab.page.keyboard.insert_text("ｒ")
    await expect(tab.typing).to_have_text("COEUR")
    await tab.tap("Enter")
    await expect(tab.spoken).to_contain_text("The word was cœur.")

    await tab.go("#solo")
    await expect(tab.page.get_by_label("Word list")).to_have_value("my-fr")
    await tab.page.get_by_label("Word list").select_option("my-tr")
    await tab.press("Play")
    await tab.tap("I", "İ")
    await tab.type("ıiI")
    await expect(tab.typing).to_have_text("IİIİI")
    await expect(tab.page.get_by_label("Your guess")).to_have_value("ıiıiı")

    game = await ada.create(dictionary="my-he", word="מוגדר")
    await tab.go(f"g/{game.id}")
    await tab.tap("ל", "ב")
    await tab.type("ם")
    await expect(tab.typing).to_have_text("לבמ")
    await tab.type("q")
    await tab.sees("Q is not in this game's alphabet")
    await tab.type("q\n")
    await expect(tab.page.locator(".typing.shake")).to_be_visible()
    await tab.tap(*["Delete"] * 5)
    await tab.page.evaluate("text => navigator.clipboard.writeText(text)", "\u200fלְבָנִים ")
    await tab.page.get_by_role("heading").click()
    await tab.page.keyboard.press("ControlOrMeta+v")
    await tab.tap("Enter")
    await expect(tab.spoken).to_contain_text("Row 1: לבנים. ")


async def test_every_board_of_a_hebrew_game_runs_right_to_left(phone, sdk, polyglot):
    ada, bob, cy = [await sdk(name, polyglot) for name in ("Ada", "Bob", "Cy")]
    hebrew = {"dictionary": "my-he", "word": "מוגדר"}
    mine, rival = await race(ada, bob, **hebrew)
    await rival.guess("לבנים")
    match, _ = await match_of(bob, cy, words=["מוגדר"], language="he")
    await match.next()
    # A spectator's page draws these before it has learnt the spelling, and they have no letters.
    tab = await (await phone(ada, polyglot)).open(f"m/{match.id}#watch")
    await runs_right_to_left(tab.page.locator(".spectating .board"), 2)
    await tab.open(f"m/{match.id}?projector")
    bar = tab.page.locator(".names li").first
    await expect(bar).to_have_css("background-image", re.compile("to left"))
    await tab.open(f"g/{mine.id}")
    await runs_right_to_left(tab.page.locator(".play .board"), 2)

    await mine.guess("לבנים")
    await mine.guess("מוגדר")
    await rival.resign()
    await tab.sees("You win!")
    await tab.press("Share")
    await tab.sees("Copied")
    assert await tab.pasted() == "Wordrace 2/6\n\n\u200e🟨⬛⬛⬛⬛\n\u200e🟩🟩🟩🟩🟩"

    challenge = await ada.create_challenge(**hebrew)
    await (await bob.play_challenge(challenge.id)).guess("מוגדר")
    for path, boards, count in (
        (f"g/{mine.id}#result", ".result .board", 3),
        (f"g/{mine.id}#replay", ".replay .board", 2),
        (f"g/{mine.id}#review", ".step .board", 2),
        (f"c/{challenge.id}", ".standings .board", 1),
    ):
        await tab.go(path)
        await runs_right_to_left(tab.page.locator(boards), count)
