"""`wordrace results` for homework and challenges, and its workbook. A match's are in test_match."""

import asyncio
import io
import json
import zipfile
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from tests.support.spreadsheets import xlsx
from wordrace.protocol import Entry
from wordrace_client import Client, Profile


@pytest.fixture
def links(server, wordrace, tmp_path, monkeypatch):
    """Those of homework, a challenge and a match in teams, all of the command's own player."""

    async def make():
        async with (
            await Profile(server.url, "default").sign_in(
                lambda token: Client(server.url, token=token, name="Teacher")
            ) as teacher,
            Client(server.url, name="[b]Bob") as bob,
        ):
            words = ["house", Entry("plant", "[red]a fern")]
            homework = await teacher.create_challenge(words=words, title="Week 3")
            challenge = await teacher.create_challenge("house")
            for made, guesses in ((homework, "horse house"), (homework, "plank"), (challenge, "")):
                game = await bob.play_challenge(made.id)
                for word in guesses.split():
                    await game.guess(word)
                if "house" not in guesses:
                    await game.resign()
            return (
                f"{server.url}/c/{homework.id}",
                challenge.id,
                (await teacher.create_match(teams=2)).id,
            )

    monkeypatch.chdir(tmp_path)
    return asyncio.run(make())


def cells(text):
    return [line.split() for line in text.splitlines() if line]


def test_homework_and_challenges_have_a_table_and_a_report(wordrace, links):
    homework, challenge, _ = links
    heading, *table = cells(wordrace("results", homework))
    assert heading[:2] == ["Week", "3,"]
    assert table[:2] == [["Place", "Name", "Solved"], ["1", "[b]Bob", "1"]]
    assert cells(wordrace("results", homework, "--report"))[1:] == [
        ["Word", "Missed", "Wrong", "spellings", "Clue"],
        ["PLANT", "1", "of", "1", "PLANK", "(1)", "[red]a", "fern"],
        ["HOUSE", "0", "of", "1", "HORSE", "(1)"],
        ["Name", "Solved", "Missed"],
        ["[b]Bob", "1", "of", "2", "PLANT"],
    ]
    report = json.loads(wordrace("results", challenge, "--report", "--json"))
    assert [(word["word"], word["missed"]) for word in report["words"]] == [("house", 1)]
    assert wordrace("results", challenge, "--markdown").startswith("# Wordrace challenge")
    assert "not open to you" in wordrace("results", homework, "--profile", "other", status=1)
    assert "--report" in wordrace("results", homework, "--report", "-o", "a.xlsx", status=2)
    assert "--language" in wordrace("results", homework, "--language", "de", status=2)


def test_a_workbook_replaces_its_like_but_none_that_somebody_has_saved(wordrace, links):
    file = Path("week.XLSX")
    for language, first in (("en", "Words"), ("de", "Wörter")):
        wordrace("results", links[0], "-o", file.name, "--language", language)
        assert CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes())).sheet_names[0] == first
    with zipfile.ZipFile(file) as ours, zipfile.ZipFile(edited := io.BytesIO(), "w") as theirs:
        for part in ours.namelist():
            theirs.writestr(part, ours.read(part).replace(b"By>Wordrace<", b"By>Ms Roe<"))
    for other in (edited.getvalue(), xlsx({"Words": "house"}), file.read_bytes()[:500]):
        file.write_bytes(other)
        assert "--force" in wordrace("results", links[0], "-o", file.name, status=1)
        assert file.read_bytes() == other
    wordrace("results", links[0], "-o", file.name, "--force")
    assert zipfile.is_zipfile(file)


@pytest.mark.parametrize("name", ["teams.csv", "teams.md"])
def test_the_results_of_teams_are_saved_over_their_own_file(wordrace, links, name):
    for _ in range(2):
        assert "Saved" in wordrace("results", links[2], "-o", name)
    assert "team" in Path(name).read_text("utf-8").lower()
