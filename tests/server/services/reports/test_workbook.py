"""The .xlsx, as a library reads it and as LibreOffice shows it to a German."""

import io
import random
import zipfile
from collections import Counter
from datetime import datetime
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from python_calamine import CalamineWorkbook

from tests.support.catalogues import CATALOGUES
from tests.support.libreoffice import shown_in_german
from tests.support.wire import open_match, play_round

NAMES = ["=1+1", "007", "1,5", "http://a.example", "<r><t>x</t></r>", "_x0041_", "TRUE", "דני"]
CLUES = {"house": "=HYPERLINK(A1)", "plant": "12.345", "brick": "{=1+1}"}
SLIPS = {"house": "horse", "plant": "plank", "brick": "brink"}


def sheets_of(response, first=3):
    """Each sheet's rows, from its headings on."""
    assert response.status_code == 200, response.text
    book = CalamineWorkbook.from_filelike(io.BytesIO(response.content))
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return {sheet.name: sheet.to_python()[first:] for sheet in sheets}


@pytest.fixture
async def lesson(wire, server):
    """A class in teams, and what each pupil did at each word: guesses, or 0, or None if away."""
    teacher, chance = await wire.hello(server, "Teacher"), random.Random(4)
    pupils = {name: await wire.hello(server, name) for name in NAMES}
    words = [{"word": word, "clue": clue} for word, clue in CLUES.items()]
    id = await open_match(
        teacher,
        *pupils.values(),
        title="=2+2",
        words=words,
        teams=2,
        settings={"host_plays": False},
    )
    did, slips = {}, Counter()
    for number, word in enumerate(CLUES, 1):
        game = (await teacher.do("next", match=id, round=number))["game"]
        for name, pupil in pupils.items():
            did[name, word] = how = None if name == NAMES[number] else chance.choice([0, 0, 1, 2])
            for guess in {0: [SLIPS[word]], 1: [word], 2: [SLIPS[word], word], None: []}[how]:
                await pupil.do("guess", game, word=guess)
                slips[word] += guess != word
        await teacher.do("end_round", match=id, round=number)
    return teacher, f"/v1/matches/{id}/results", did, slips


def counted(did, word):
    tried = [how for (_, other), how in did.items() if other == word and how is not None]
    return len(tried), tried.count(0)


async def test_cells_are_typed_and_what_people_wrote_stays_text(lesson):
    teacher, path, did, slips = lesson
    response = await teacher.http.get(f"{path}.xlsx?zone=Asia/Tokyo")
    sheets, results = sheets_of(response), await teacher.get(path)
    assert [*sheets] == ["Words", "Pupils", "Table", "Teams", "Boards"]
    words = sheets["Words"][1:]
    assert [row[4] for row in words] == sorted((counted(did, w)[1] for w in CLUES), reverse=True)
    for word, clue, _, tried, missed, share, spelling, count, *_ in words:
        assert (clue, tried, missed) == (CLUES[word], *counted(did, word))
        assert (share, spelling, count) == (pytest.approx(missed / tried), SLIPS[word], slips[word])
    headings, *pupils = sheets["Pupils"]
    grid = {(row[0], w): row[headings.index(w)] for row in pupils for w in CLUES}
    assert grid == {key: "" if how is None else how for key, how in did.items()}
    assert [row[:3] for row in sheets["Table"][1:]] == [
        [row["name"], ["Red", "Blue"][row["team"] - 1], row["place"]]
        for row in results["standings"]
    ]
    assert sheets["Teams"][1:] == [[t["name"], t["place"], t["points"]] for t in results["teams"]]
    boards = [board for round in results["rounds"] for board in round["players"]]
    assert [(row[2], row[6]) for row in sheets["Boards"][1:]] == [
        (board["name"], "" if board["ms"] is None else board["ms"] / 1000) for board in boards
    ]
    assert Counter(row[4] for row in sheets["Boards"])["Not played"] == 3

    title, date = (row[0] for row in sheets_of(response, 0)["Words"][:2])
    began = datetime.fromtimestamp(results["date"] // 1000, ZoneInfo("Asia/Tokyo"))
    assert title == "=2+2" and abs(date - began.replace(tzinfo=None)).total_seconds() < 1
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    whole = b"".join(map(archive.read, archive.namelist()))
    assert b"<f>" not in whole and b"<f " not in whole and b"<hyperlink" not in whole


async def test_headings_are_in_the_language_of_the_page(wire, server):
    ada = await wire.hello(server, "Ada")
    path = f"/v1/matches/{await open_match(ada)}/results.xlsx"
    for code, text in CATALOGUES.items():
        response = await ada.http.get(f"{path}?language={code}", headers={"Accept-Language": "it"})
        assert sheets_of(response)[text["sheet.words"]][0][0] == text["sheet.word"]
    french = {"Accept-Language": "sv,fr-CA;q=0.8"}
    assert "Mots" in sheets_of(await ada.http.get(path, headers=french))
    chosen = french | {"Cookie": "wordrace_language=de"}
    assert "Wörter" in sheets_of(await ada.http.get(path, headers=chosen))
    assert (await ada.get(f"{path}?language=xx", 400))["reason"] == "not_a_choice"
    for zone in ("Mars/Olympus", "Europe", "..", "x" * 300):
        assert (await ada.get(f"{path}?zone={zone}", 400))["reason"] == "no_such_zone"


@pytest.mark.parametrize(
    ("title", "stem", "in_ascii"),
    [
        ("Unit 3.2: Wörter", "Unit 3.2 Wörter", "Unit 3.2 Worter"),
        ("שבוע ג", "שבוע ג", "Wordrace {id}"),
        ('-../a\\"b"; %41.exe', "a b 41 exe", "a b 41 exe"),
        ("😀" * 60, "😀" * 50, "Wordrace {id}"),
        ("", "Wordrace {id}", "Wordrace {id}"),
    ],
)
async def test_a_file_is_named_by_title_and_date(wire, server, title, stem, in_ascii):
    ada, bob = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    id = await open_match(ada, bob, title=title, words=["crane"])
    began = (await play_round(id, 1, ada, "crane", ada, bob))["date"]
    date = f"{datetime.fromtimestamp(began // 1000, ZoneInfo('Pacific/Apia')):%Y-%m-%d %H-%M}"
    for suffix in ("csv", "md", "xlsx"):
        response = await ada.http.get(f"/v1/matches/{id}/results.{suffix}?zone=Pacific/Apia")
        assert unquote(response.headers["Content-Disposition"]) == (
            f'attachment; filename="{in_ascii} {date}.{suffix}";'
            f" filename*=UTF-8''{stem} {date}.{suffix}"
        ).format(id=id)


@pytest.mark.long
async def test_german_libreoffice_shows_what_was_played(lesson, tmp_path):
    teacher, path, did, slips = lesson
    workbook = await teacher.http.get(f"{path}.xlsx?language=de&zone=UTC")
    shown = shown_in_german(workbook.content, tmp_path)
    results, words = await teacher.get(path), shown["Wörter"]
    began = datetime.fromtimestamp(results["date"] // 1000, ZoneInfo("UTC"))
    assert (words[0][0], words[1][0]) == ('"=2+2"', f"{began:%d.%m.%Y %H:%M}")
    assert {(*row[:2], *row[3:5], *row[6:8]) for row in words[4:]} == {
        (f'"{w}"', f'"{CLUES[w]}"', *map(str, counted(did, w)), f'"{SLIPS[w]}"', str(slips[w]))
        for w in CLUES
    }
    assert {row[0]: row[3:] for row in shown["Lernende"][4:]} == {
        f'"{name}"': ["" if did[name, word] is None else str(did[name, word]) for word in CLUES]
        for name in NAMES
    }
    times = [board["ms"] for round in results["rounds"] for board in round["players"]]
    assert [row[6] for row in shown["Bretter"][4:]] == [
        "" if ms is None else f"{ms // 1000},{ms % 1000:03}" for ms in times
    ]
