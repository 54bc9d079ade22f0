import pytest
from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, in_browser, race

pytestmark = in_browser


async def test_a_rivals_push_leaves_the_typing_alone(phone, sdk):
    ada = await sdk("Ada")
    _, bob = await race(ada, await sdk("Bob"))
    tab = await (await phone(ada)).open(f"g/{bob.id}")
    await tab.type("tra")
    await bob.guess("slate")
    await tab.sees("1 guess")
    await tab.type("ce")
    await expect(tab.typing).to_have_text("TRACE")


async def test_a_refused_word_is_announced_and_stays_editable(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane", difficulty="hard")
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.type("tr4a-c\n")
    await expect(tab.spoken).to_contain_text("Not enough letters")
    await tab.type("qq\n")
    await expect(tab.spoken).to_contain_text("Not in the word list")
    await expect(tab.typing).to_have_text("TRACQ")
    await tab.tap("Delete", "E", "Enter")
    await expect(tab.spoken).to_contain_text(
        "Row 1: trace. T not in the word, R right place, A right place, C elsewhere, E right place"
    )
    await expect(tab.control("C, elsewhere")).to_have_attribute("data-mark", "Y")
    await tab.type("cease\n")
    await tab.sees("2nd letter must be R")
    await tab.has_rows("trace")


async def test_a_blank_holds_a_place_until_it_is_filled(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    tab = await (await phone(ada, **DESKTOP)).open(f"g/{game.id}")
    await tab.type("t a_e\n")
    await tab.sees("Fill in the blanks first")
    await tab.page.reload()
    await expect(tab.typing).to_have_text("T_A_E")
    await expect(tab.typing.locator(".tile").nth(1)).to_contain_class("next")
    await tab.type("rcx \n")
    await tab.has_rows("trace")
    await tab.page.keyboard.insert_text(" crane ")
    await expect(tab.typing).to_have_text("CRANE")


async def test_a_tapped_tile_takes_the_next_letter(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open(f"g/{(await ada.create(word='crane')).id}")
    for at, keys, row in [
        (2, "ACE", "__ACE"),
        (1, "R", "_RACE"),
        (3, ["Delete"], "_RA_E"),
        (3, "NC", "CRANE"),
    ]:
        await tab.typing.locator(".tile").nth(at).tap()
        await tab.tap(*keys)
        await expect(tab.typing).to_have_text(row)
    rewritten = await tab.page.locator(".tile, .key:not(.wide)").evaluate_all(
        "all => all.map(element => element.translate)"
    )
    assert set(rewritten) == {False}


@pytest.mark.parametrize(
    ("motion", "animations"), [("no-preference", {"flip", "shake"}), ("reduce", set())]
)
async def test_tiles_flip_and_shake_unless_motion_is_reduced(phone, sdk, motion, animations):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    tab = await (await phone(ada, reduced_motion=motion)).open(f"g/{game.id}")
    await tab.guess("trace")
    await tab.type("qqqqq\n")
    await tab.sees("Not in the word list")
    names = await tab.page.locator(".area *").evaluate_all(
        "all => all.map(element => getComputedStyle(element).animationName)"
    )
    assert set(names) - {"none", "press"} == animations


async def test_fast_and_overlapping_taps_all_count_and_do_not_zoom(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open(f"g/{(await ada.create()).id}")
    thumbs = []
    for number, letter in enumerate("SP"):
        box = await tab.page.get_by_label(letter, exact=True).bounding_box()
        thumbs.append({"x": box["x"] + 9, "y": box["y"] + 9, "id": number})
    screen = await tab.page.context.new_cdp_session(tab.page)
    for kind, points in (("touchStart", thumbs[:1]), ("touchStart", thumbs), ("touchEnd", [])):
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await tab.tap("E", "E")
    # A screen reader's activation is a click with no touch.
    await tab.page.get_by_label("D", exact=True).dispatch_event("click")
    await expect(tab.typing).to_have_text("SPEED")
    await expect(tab.page.locator(".keys").first).to_have_css("touch-action", "manipulation")
    assert await tab.page.evaluate("visualViewport.scale") == 1


async def test_dead_keys_and_other_scripts(phone, sdk, polyglot):
    ada = await sdk("Ada", polyglot)
    tab = await phone(ada, polyglot, **DESKTOP | {"has_touch": True})
    keys = await tab.page.context.new_cdp_session(tab.page)

    async def strike(key, code):
        text = {} if key == "Dead" else {"text": key}
        await keys.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code} | text
        )

    await tab.open(f"g/{(await ada.create(dictionary='de', word='größe')).id}")
    await tab.type("GR")
    await tab.page.get_by_label("Home").focus()
    await strike("Dead", "Quote")
    await keys.send(
        "Input.imeSetComposition", {"text": "¨", "selectionStart": 1, "selectionEnd": 1}
    )
    await keys.send("Input.insertText", {"text": "u\u0308"})
    await tab.tap("ß", "E", "Enter")
    await expect(tab.played).to_have_text(["GRÜßE"])
    await expect(tab.spoken).to_contain_text("Ü not in the word, ß right place")

    await tab.open("#solo")
    await tab.page.get_by_label("Word list").select_option("ru")
    await tab.press("Play")
    await tab.tap("С", "Л")
    await strike("о", "KeyJ")
    await expect(tab.typing).to_have_text("СЛО")

    await tab.open(f"g/{(await ada.create(dictionary='he')).id}")
    await tab.tap("ש", "ל")
    first, second = [await tab.typing.get_by_text(letter).bounding_box() for letter in "של"]
    assert first["x"] > second["x"]

    await tab.open(f"g/{(await ada.create()).id}")
    await tab.type("c")
    await strike("ф", "KeyA")
    await expect(tab.typing).to_have_text("CA")
