"""A class: the host's list of words, the host's screen and the projector."""

import asyncio
import csv
import io
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.editor import HEADER, has_table, upload
from tests.clients.web.tab import DESKTOP, Tab, in_browser
from tests.support.catalogues import CLIENT, ENGLISH
from tests.support.spreadsheets import xlsx
from tests.support.waiting import eventually
from wordrace.words.wordlist import FAULTS

pytestmark = in_browser

ONLY_HOSTS = {"host_plays": False, "countdown": 0}
# After two frames, by when the names have been sized.
MEASURE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const page = document.documentElement;
    const within = (part, whole) => {
        const [a, b] = [part, whole].map(element => element.getBoundingClientRect());
        return a.left >= b.left - 1 && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
    };
    const names = [...document.querySelectorAll(".names li")];
    return {
        size: [page.scrollWidth, page.scrollHeight],
        shown: names.filter(name => within(name, name.closest(".names"))).length,
        type: parseFloat(getComputedStyle(names[0]).fontSize),
    };
}"""


async def seated(sdk, match, *names):
    players = await asyncio.gather(*(sdk(name) for name in names))
    return [await player.join_match(match) for player in players]


async def guess(match, *words, round=1):
    await eventually(lambda: match.view.round == round)
    game = await match.round()
    for word in words:
        await game.guess(word)


def listed(tab, label):
    return tab.page.get_by_role("list", name=label).get_by_role("listitem")


async def downloaded(tab, name):
    async with tab.page.expect_download() as download:
        await tab.press(name)
    return (await (await download.value).path()).read_text("utf-8-sig")


async def test_a_teacher_runs_a_class_from_a_pasted_list_to_its_results(phone, sdk):
    tab = await (await phone(await sdk("Teacher"), **DESKTOP)).open()
    await tab.press("Class")
    await tab.fill("Title", "Week 3")
    await tab.fill("Type or paste", "1. Crane\n2. well-known\n3. Zorblax\n4. planet\n5. crane")
    await has_table(
        tab,
        "crane",
        ("well-known", "", "Skipped: has a hyphen"),
        "zorblax",
        "planet",
        ("crane", "", "Skipped: duplicate"),
    )
    await tab.press("Create class")
    await tab.sees("“zorblax” is not in the dictionary", "keep it off the wall", "0 players here")
    await tab.press("Settings")
    await tab.page.get_by_text("More options").click()
    await tab.fill("Countdown", "0")
    await tab.press("Save")

    code = await tab.page.locator(".code").inner_text()
    zoe, bob, rowdy = await seated(sdk, code, "Zoë", "<b>Bob</b>", "Rowdy")
    await tab.sees("3 players here")
    await tab.press("Start now")
    await guess(zoe, "trace")
    await expect(tab.page.locator(".pupils .racer", has_text="Zoë")).to_contain_text("TRACE")
    await seated(sdk, code, "Late")
    await tab.sees("Watching: Late")
    await tab.press("Lock", "Edit players", "Remove Rowdy", "Remove")
    await eventually(lambda: rowdy.view.kicked and rowdy.view.locked)
    await guess(zoe, "crane")
    await tab.sees("1 of 3 solved")
    await tab.press("End round", "End round")
    await tab.sees("Zoë wins the round!")

    await tab.press("Words")
    await has_table(tab, "zorblax", "planet")
    await tab.press("Remove all")
    await tab.fill("Type or paste", "bird\nplanet\nhouse")
    await tab.press("Save")
    await tab.sees("Round 1 of 4")
    await expect(tab.page.get_by_text("any letters are a guess")).to_have_count(0)
    await tab.press("Next round")
    await guess(bob, "bird", round=2)
    await tab.press("End round", "End round")
    await tab.sees("Bob</b> wins the round!")
    await tab.press("End match", "End match")
    await tab.sees("Final table")
    words = ["crane", "bird", "planet not played", "house not played"]
    await expect(listed(tab, "Words and clues")).to_have_text(words)

    rows = csv.DictReader(io.StringIO(await downloaded(tab, "Download CSV")))
    scored = [(row["word"], row["name"], row["points"]) for row in rows if row["points"] != "0"]
    assert scored == [("crane", "Zoë", "3"), ("bird", "<b>Bob</b>", "3")]
    await expect(tab.page.locator(".total")).to_have_text(["3", "3", "0", "0"])
    assert "Zoë" in await downloaded(tab, "Download Markdown")
    await tab.press("Report")
    await tab.sees("The hardest words first")


async def test_a_file_is_read_as_it_was_saved_and_a_bad_one_is_explained(phone, sdk, tmp_path):
    teacher = await sdk("Teacher")
    tab = await (await phone(teacher)).open("#class")
    await tab.press("Create class")
    await tab.sees("Type, paste or upload some words")
    for data, cause in [
        (b"", "empty"),
        (b"<!doctype html><html><body>Sign in</body></html>", "HTML"),
        (b"crane\n" * 100_000, "256"),
    ]:
        await upload(tab, data)
        await expect(tab.page.locator(".reading")).to_contain_text(cause)

    cards = tmp_path / "cards.csv"
    for text in ("English;Spanish\r\n1;2\r\n", "English;Spanish\r\nhouse;año\r\nwater;fuego\r\n"):
        cards.write_bytes(text.encode("cp1252"))
        async with tab.page.expect_file_chooser() as chooser:
            await tab.page.get_by_label("Or upload one").click()
        await (await chooser.value).set_files(cards)
    await tab.sees("Column 1: English, house")
    cards.unlink()
    await tab.press("Create class")
    await tab.sees("Choose a column first")
    await tab.page.get_by_role("radio", name="Column 2: Spanish").check()
    await tab.sees("Some words seem to be in another language: año")
    await tab.press("Read as Spanish")
    await has_table(tab, ("English Spanish", "", HEADER), ("año", "house"), ("fuego", "water"))
    await tab.choose("Shuffled")
    await tab.choose("I play too")
    await tab.press("Create class")
    await tab.sees("no words of the same length as “año”", "Players: 1")
    match = await teacher.watch_match(tab.page.url)
    assert (match.view.shuffle, match.view.rounds) == (True, 2)

    await tab.press("Words")
    await tab.choose("From the dictionary")
    await tab.press("Save")
    await eventually(lambda: match.view.word_count is None)


async def test_a_spreadsheet_is_asked_for_its_sheet_column_and_header(phone, sdk):
    tab = await (await phone(await sdk("Teacher"))).open("#class")
    await upload(tab, xlsx({"Birds": "crane", "Pets": "Beast\tTier\nDog\tHund\nCat\tKatze"}))
    await tab.page.get_by_role("radio", name="Pets").check()
    await tab.page.get_by_role("radio", name="Column 1").check()
    await has_table(tab, ("beast", "Tier"), ("dog", "Hund"), ("cat", "Katze"))
    await tab.sees("The first row, “Beast, Tier”, is played")
    await tab.page.get_by_label("First row").select_option("true")
    await has_table(tab, ("Beast Tier", "", HEADER), ("dog", "Hund"), ("cat", "Katze"))

    await tab.fill("Type or paste", "किला\nलाल")
    await tab.page.get_by_label("First row").select_option("false")
    await tab.sees("Some words seem to be in another language: किला, लाल")
    await tab.page.get_by_label("Language of the words").select_option("none")
    await tab.sees("Read 2 words (text, one per line)")
    await tab.press("Create class")
    await tab.sees("0 players here")
    await tab.press("Words and clues")
    await expect(tab.page.get_by_label("Language of the words")).to_have_value("none")
    await has_table(tab, ("dog", "Hund"), ("cat", "Katze"), "किला", "लाल")


async def test_the_page_words_each_fault_of_a_list_as_the_server_does():
    code = (CLIENT / "js/lists/report.js").read_text("utf-8")
    keys = re.findall(r'(\w+): "(wordList\.fault\w+)"', code)
    assert {fault: ENGLISH[key] for fault, key in keys} == FAULTS


async def test_a_list_begins_in_the_remembered_language_and_can_be_given_another(phone, sdk):
    teacher = await sdk("Teacher")
    tab = await phone(teacher)
    await tab.page.add_init_script("""localStorage["wordrace:/:dictionary"] = '"fr"'""")
    await tab.open("#class")
    language = tab.page.get_by_label("Language of the words")
    await expect(language).to_have_value("fr")
    await tab.fill("Type or paste", "école\nёжик\necole\ncœur\nслово")
    await tab.sees("2 words · Skipped 3", "Skipped: has a letter of another alphabet")
    await language.select_option(label="Hebrew")
    await tab.sees("Some words seem to be in another language")
    await language.select_option(label="French")
    await tab.press("Create class")
    await tab.sees("0 players here")
    ada, _ = await seated(sdk, tab.page.url, "Ada", "Bob")
    assert (ada.view.settings.dictionary, ada.view.settings.language) == ("fr", "fr")
    await tab.press("Start now")
    await tab.press("End round", "End round")
    await expect(tab.page.get_by_label("The word is école")).to_be_visible()

    await tab.press("Words")
    await has_table(tab, "cœur")
    await tab.press("Remove row 1")
    await tab.fill("Type or paste", "Ёжик")
    await language.select_option(label="Russian")
    await tab.press("Save")
    await tab.sees("The dictionary is not in the language of “ёжик”", "Words: Russian")
    await tab.press("Words")
    await expect(language).to_have_value("ru")


async def test_the_host_sees_who_is_stuck(phone, sdk):
    teacher = await sdk("Teacher")
    match = await teacher.create_match(words=["crane"], settings=ONLY_HOSTS | {"max_guesses": 3})
    ada, bob, _ = await seated(sdk, match.id, "Ada", "Bob", "Cy")
    tab = await phone(teacher)
    await tab.page.clock.install()
    await tab.open(f"m/{match.id}")
    await tab.press("Start now")
    await tab.sees("Nobody is stuck")
    await guess(ada, "slate", "trace")
    await guess(bob, "crane")
    await tab.sees("1 of 3 solved")
    await expect(tab.page.locator(".attention")).to_have_text("Stuck: Ada")
    await tab.page.clock.fast_forward(46_000)
    await expect(tab.page.locator(".pupils .stuck bdi")).to_have_text(["Ada", "Cy"])


async def test_the_projector_gets_no_live_letter_even_in_the_hosts_browser(phone, sdk):
    teacher = await sdk("Teacher")
    match = await teacher.create_match(words=["crane", "zorblax"], settings=ONLY_HOSTS)
    ada, bob = await seated(sdk, match.id, "Ada", "Bob")
    host = await (await phone(teacher, **DESKTOP)).open(f"m/{match.id}")
    async with host.page.context.expect_page() as opened:
        await host.press("Projector")
    wall, traffic = Tab(await opened.value, host.url), []
    await wall.sees("To join, go to", host.url.removeprefix("http://"), match.id, "2 players here")

    def tap(socket):
        socket.on("framesent", lambda frame: traffic.append(frame))
        socket.on("framereceived", lambda frame: traffic.append(frame))

    wall.page.on("websocket", tap)
    wall.page.on("request", lambda request: traffic.append(str(request.headers)))
    await match.next()
    await guess(ada, "fuzzy")
    await wall.page.reload()
    await expect(wall.page.get_by_alt_text("QR")).not_to_have_js_property("naturalWidth", 0)
    await guess(bob, "crane")
    await wall.sees("1 of 2 solved")
    await expect(wall.page.get_by_label("Time left")).to_be_visible()
    await expect(listed(wall, "Table").filter(has_text="Ada")).to_contain_text("1 guess")
    await expect(host.page.locator(".pupils")).to_contain_text("FUZZY")
    assert any('"solved"' in text for text in traffic)
    for secret in (teacher.identity.token, "fuzzy", "crane", "zorblax"):
        assert not any(secret in text for text in traffic)

    await match.end_round()
    await expect(wall.page.get_by_label("The word is crane")).to_be_visible()
    await expect(listed(wall, "Table").first).to_contain_text("+2")
    await host.page.reload()
    await expect(host.control("Next round")).to_be_visible()


@pytest.mark.parametrize(
    ("players", "scoring", "smallest"), [(30, "points", 26), (100, "knockout", 14)]
)
async def test_every_name_fits_on_the_wall(phone, sdk, players, scoring, smallest):
    match = await (await sdk("Teacher")).create_match(
        title="W" * 60, words=["crane", "slate"], scoring=scoring, settings=ONLY_HOSTS
    )
    pupils = await seated(sdk, match.id, *(f"{n:W>24}" for n in range(players)))
    wall = await (await phone(**DESKTOP)).open(f"m/{match.id}?projector")
    await match.next()
    for pupil in pupils[:10]:
        await guess(pupil, "crane")
    await wall.sees(f"10 of {players} solved")
    danger = wall.page.locator("[data-state='in danger']")
    await expect(danger).to_have_count(90 if scoring == "knockout" else 0)
    for width, height in [(1280, 720), (1920, 1080)]:
        await wall.page.set_viewport_size({"width": width, "height": height})
        await expect(wall.page.locator(".projection")).to_have_css("height", f"{height}px")
        found = await wall.page.evaluate(MEASURE)
        assert found.pop("type") >= smallest * height / 720
        assert found == {"size": [width, height], "shown": players}
    await match.end_round()
    await match.next()
    await wall.sees("Round 2")
    await expect(listed(wall, "Table")).to_have_count(10 if scoring == "knockout" else players)


@pytest.mark.parametrize("scoring", ["points", "knockout"])
async def test_the_projector_shows_who_is_offline_while_a_round_waits(phone, sdk, scoring):
    match = await (await sdk("Teacher")).create_match(
        words=["crane", "slate"], scoring=scoring, settings=ONLY_HOSTS
    )
    ada, bob = await seated(sdk, match.id, "Ada", "Bob")
    cy = await (await phone(await sdk("Cy"))).open(f"m/{match.id}")
    wall = await (await phone(**DESKTOP)).open(f"m/{match.id}?projector")
    await wall.sees("3 players here")
    await match.next()
    for pupil in (ada, bob):
        await guess(pupil, "crane")
    await wall.sees("2 of 3 solved")
    marked = listed(wall, "Table").filter(has=wall.page.get_by_role("img", name="offline"))
    await expect(marked).to_have_count(0)

    await cy.page.goto("about:blank")
    await expect(marked.locator("bdi")).to_have_text(["Cy"])
    await wall.sees("Offline: Cy" if scoring == "points" else "Cy is offline. The knockout waits")
    await cy.open(f"m/{match.id}")
    await expect(marked).to_have_count(0)
    await expect(wall.page.locator(".footer")).not_to_contain_text("Cy")


@pytest.mark.parametrize("clues", ["While guessing", "With the answer"])
async def test_a_clue_is_shown_when_the_teacher_chooses(phone, sdk, clues):
    teacher, clue = await sdk("Teacher"), "עגור <b>!</b>"
    words = [{"word": "crane", "clue": clue}, {"word": "slate", "clue": "a rock"}]
    match = await teacher.create_match(words=words, settings=ONLY_HOSTS)
    await seated(sdk, match.id, "Bob")
    host = await (await phone(teacher)).open(f"m/{match.id}")
    wall = await (await phone(**DESKTOP)).open(f"m/{match.id}?projector")
    pupil = await (await phone(await sdk("Ada"))).open(f"m/{match.id}")
    await host.press("Words and clues")
    await host.choose(clues)
    await host.press("Save", "Start now")
    for tab in (host, wall):
        await tab.sees("0 of 2 solved")
        await expect(tab.page.get_by_role("note")).to_have_text(
            [clue] * (clues == "While guessing")
        )
    await match.end_round()
    await pupil.sees("Nobody")
    for tab in (host, wall, pupil):
        await expect(tab.page.get_by_role("note")).to_have_text([clue])
        await expect(tab.page.get_by_role("note")).to_have_css("direction", "rtl")
        assert "a rock" not in await tab.page.content()

    await host.press("End match", "End match", "Copy to my lists")
    await has_table(host, ("crane", clue), ("slate", "a rock"))


async def test_a_pupil_has_a_name_for_one_class(phone, sdk):
    teacher, pupil = await sdk("Teacher"), await sdk("fuck")
    match = await teacher.create_match(words=["crane"], settings=ONLY_HOSTS)
    tab = await (await phone(pupil)).open(f"m/{match.id}")
    await tab.sees("That name cannot be used in a class")
    await tab.give_name("shit")
    await expect(tab.page.get_by_role("alert")).to_contain_text("cannot be used")
    await tab.give_name("Dickens")
    await eventually(lambda: [row.name for row in match.view.standings] == ["Dickens"])
    await tab.press("My name in this class")
    await tab.give_name("Charles")
    await eventually(lambda: match.view.standings[0].name == "Charles")

    await match.rename(pupil.identity.id, "Charlie D")
    await tab.sees("Charlie D")
    await tab.press("My name in this class")
    await tab.give_name("Boz")
    await tab.sees("The host has chosen your name here")
    await tab.open("#settings")
    await expect(tab.page.get_by_label("Your name")).to_have_value("fuck")
