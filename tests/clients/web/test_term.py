"""A teacher's term: one spreadsheet, two classes and homework, checked by the test's own count."""

import asyncio
import random
import re
from collections import Counter

import pytest
from playwright.async_api import expect

from tests.clients.web.editor import HEADER, has_table, upload
from tests.clients.web.tab import DESKTOP, in_browser
from tests.support.catalogues import said
from tests.support.libreoffice import shown_in_german
from tests.support.servers import Server, wordrace
from tests.support.spreadsheets import xlsx
from tests.support.waiting import eventually

pytestmark = [in_browser, pytest.mark.long]

SHEET = "Spanish\tEnglish\nel queso\tcheese\nla manzana\tapple\nel melón\ta big fruit"
CLUES = {"queso": "cheese", "manzana": "apple", "melón": "a big fruit"}
SLIPS = {"queso": ["cueso", "quezo"], "manzana": ["mansana", "manzena"], "melón": ["melom"]}
# The first two have browsers. A spreadsheet could take the next three for something else.
NAMES = ["Zoë", "Dickens", "=1+1", "007", "12.345", *(f"Pupil {n}" for n in range(10, 30))]


class Register:
    """Decides what each pupil types, and counts it without the server."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        #: By name and word: the guesses that solved it, or 0.
        self.marks = {}
        self.slips = {word: Counter() for word in CLUES}

    def guesses(self, name, word):
        slips = [slip for slip in SLIPS[word] if self.random.random() < 0.5]
        solves = self.random.random() < 0.6
        self.slips[word].update(slips)
        self.marks.setdefault(name, {})[word] = len(slips) + 1 if solves else 0
        return slips + [word.replace("ó", "o")] * solves

    def tally(self, word):
        """How many tried it, and how many of them missed it."""
        marks = [row[word] for row in self.marks.values() if word in row]
        return len(marks), marks.count(0)

    async def in_a_tab(self, tab, name, word):
        await expect(clue(tab)).to_have_text(CLUES[word])
        await expect(tab.typing).to_be_visible()
        await expect(tab.page.get_by_text(said("en", "play.getReady"))).to_have_count(0)
        for guess in self.guesses(name, word):
            await tab.guess(guess)
        if not self.marks[name][word]:
            await tab.press("Give up", "Give up")

    async def by_sdk(self, game, name, word):
        assert game.view.clue == CLUES[word]
        for guess in self.guesses(name, word):
            await game.guess(guess)
        if not self.marks[name][word]:
            await game.resign()


def clue(tab):
    return tab.page.get_by_role("note", name="Clue")


async def lesson(teacher, wall, tabs, players, register):
    """The last of the `players` comes late, and so misses the first word."""
    await (await teacher.open("lists")).press("Start a class")
    await teacher.sees("0 players here")
    code = await teacher.page.locator(".code").inner_text()
    await wall.open(f"m/{code}?projector")
    for name, tab in tabs.items():
        await (await tab.open(f"m/{code}")).give_name(name)
    *punctual, late = players
    seats = {name: await players[name].join_match(code) for name in punctual}
    await teacher.sees(f"{len(tabs) + len(seats)} players here")
    for number, word in enumerate(CLUES, 1):
        await teacher.press("Start now" if number == 1 else "Next round")
        await expect(clue(wall)).to_have_text(CLUES[word])
        for name, tab in tabs.items():
            await tab.sees(f"Round {number} of 3")
            await register.in_a_tab(tab, name, word)
        playing = dict(seats)
        if number == 1:
            seats[late] = await players[late].join_match(code)
        for name, seat in playing.items():
            await seat.wait_for(lambda view, number=number: view.round == number)
            await register.by_sdk(await seat.round(), name, word)
    await teacher.sees("Final table")
    return f"m/{code}"


async def homework(teacher, tabs, players, register):
    """Those without a browser stop after one, two or three words."""
    await (await teacher.open("lists")).press("Set homework")
    await teacher.sees("New homework")
    await teacher.press("Set homework")
    await teacher.sees("Link for pupils")
    code = teacher.page.url.rpartition("/")[2]
    for name, tab in tabs.items():
        await (await tab.open(f"c/{code}")).give_name(name)
        for number, word in enumerate(CLUES, 1):
            await register.in_a_tab(tab, name, word)
            await tab.press("Next word" if number < 3 else "See how you did")
        await tab.sees(f"You solved {sum(map(bool, register.marks[name].values()))} of 3")
    for number, (name, player) in enumerate(players.items()):
        for word in list(CLUES)[: 1 + number % 3]:
            await register.by_sdk(await player.play_challenge(code), name, word)
    return f"c/{code}"


async def check_page(tab, register):
    await expect(tab.page.locator(".hard")).to_have_count(len(CLUES))
    shares = []
    for text in await tab.page.locator(".hard").all_text_contents():
        word, missed, tried, rest = re.fullmatch(
            r"(\w+)Nicht gelöst: (\d+) von (\d+)(.*)", text
        ).groups()
        assert (int(tried), int(missed)) == register.tally(word)
        slips = re.findall(r"([a-z]+) (\d+)×", rest.removeprefix(CLUES[word]))
        assert {slip: int(count) for slip, count in slips} == register.slips[word]
        shares.append(int(missed))
    assert shares == sorted(shares, reverse=True)

    rows = await tab.page.locator(".grid tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )
    assert {name.partition("\n")[0]: cells for name, *cells in rows} == {
        name: [str(marks.get(word, "") or "×" * (word in marks)) for word in CLUES]
        for name, marks in register.marks.items()
    }


async def check_workbook(tab, register, folder):
    async with tab.page.expect_download() as saving:
        await tab.press(said("de", "report.spreadsheet"))
    file = await saving.value
    assert re.fullmatch(r"Week 3 \d{4}-\d\d-\d\d \d\d-\d\d\.xlsx", file.suggested_filename)
    sheets = await asyncio.to_thread(shown_in_german, (await file.path()).read_bytes(), folder)

    words = {row[0]: row for row in sheets["Wörter"][4:]}
    assert len(words) == len(CLUES)
    for word, meaning in CLUES.items():
        row = words[f'"{word}"']
        assert [row[1], *row[3:5]] == [f'"{meaning}"', *map(str, register.tally(word))]
        slips = {slip: count for slip, count in zip(row[6::2], row[7::2], strict=True) if slip}
        assert slips == {f'"{slip}"': str(count) for slip, count in register.slips[word].items()}
    assert {row[0]: row[3:] for row in sheets["Lernende"][4:]} == {
        f'"{name}"': [str(marks.get(word, "")) for word in CLUES]
        for name, marks in register.marks.items()
    }
    seconds = [row[5] for row in sheets["Bretter"][4:] if row[5]]
    assert seconds
    assert all(re.fullmatch(r"\d+,\d{3}", cell) for cell in seconds)


async def command(server, *arguments):
    done = await asyncio.to_thread(wordrace, *arguments, home=server.folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def server(tmp_path):
    """This test's own, since it is restarted."""
    server = Server(tmp_path / "server", kind="redis").start()
    yield server
    server.stop()


@pytest.fixture
def spare(tmp_path):
    server = Server(tmp_path / "spare")
    yield server
    server.stop()


async def test_a_spreadsheet_lasts_a_term_and_every_report_adds_up(
    server, spare, phone, sdk, tmp_path
):
    async def pupils(names):
        tabs = {name: await phone() for name in names[:2]}
        return tabs, {name: await sdk(name) for name in names[2:]}

    lee = await sdk("Ms Lee")
    teacher, wall = await phone(lee, **DESKTOP), await phone(**DESKTOP)
    await (await teacher.open("lists")).press("New list")
    await teacher.fill("Title", "Week 3")
    await upload(teacher, xlsx({"Food": SHEET}), "food.xlsx")
    await teacher.page.get_by_role("radio", name="Column 1").check()
    await teacher.press("Read as Spanish")
    await has_table(teacher, ("Spanish English", "", HEADER), *CLUES.items())
    await teacher.press("Save list")
    await teacher.sees("List saved")

    registers = first, second, third = Register(1), Register(2), Register(3)
    paths = [await lesson(teacher, wall, *await pupils(NAMES), first)]
    assert len(first.marks) == 25

    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    paths.append(await lesson(teacher, wall, *await pupils(NAMES[:8]), second))
    paths.append(await homework(teacher, *await pupils(NAMES[:11]), third))

    german = await phone(lee, language="de", **DESKTOP)
    for path, register in zip(paths, registers, strict=True):
        await german.open(f"{path}/report")
        await check_page(german, register)
        await check_workbook(german, register, tmp_path)

    await command(server, "backup", backup := tmp_path / "backup")
    await command(spare, "restore", backup)
    await asyncio.to_thread(spare.start)
    (saved,) = await lee.saved_lists()
    restored = await phone(lee, spare.url, language="de", **DESKTOP)
    await has_table(await restored.open(f"lists/{saved.id}"), *CLUES.items())
    for path, register in zip(paths, registers, strict=True):
        await check_page(await restored.open(f"{path}/report"), register)

    async def list_is_gone():
        return not re.search(r'"kind":"list(s|words)"', await command(server, "backup", "-"))

    assert not await list_is_gone()
    await (await teacher.open("#settings")).press("Delete me", "Delete")
    await teacher.sees("Your player is deleted")
    await eventually(list_is_gone)
