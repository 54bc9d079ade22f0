"""`wordrace match` before anything is made, and `wordrace results`."""

import asyncio
import csv
import itertools
import json
import re

import pytest

from wordrace_client import Client, Profile

LISTS = {
    "empty.txt": b"",
    "picture.png": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x81\x8d",
    "two.csv": b"crane,bird\nslate,rock\n",
    "long.txt": "\n".join(map("".join, itertools.product("abcdefghijk", repeat=3))).encode(),
}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--words empty.txt", "The list is empty"),
        ("--words picture.png", "picture.png"),
        ("--words missing.txt", "No such file"),
        ("--words two.csv", "with --column"),
        ("--words long.txt", "1,331 words, and may have at most 1,000"),
        ("--words two.csv --length 5", "--length does not go with --words"),
        ("--rounds 1001", "1<=x<=1000"),
        ("--rounds 3 --knockout", "only one of --rounds, --best-of and --knockout"),
        ("--teams 9", "2<=x<=8"),
        ("--teams 2 --knockout", "--teams goes only with a match for points"),
        ("--shuffle", "--shuffle goes only with --words"),
        ("--seats 2 --bot random --bot random", "too few seats"),
        (f"--title {'x' * 61}", "at most 60"),
    ],
)
def test_bad_input_names_its_cause_before_anything_is_made(
    wordrace, tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    for name, data in LISTS.items():
        (tmp_path / name).write_bytes(data)
    usage = not arguments.startswith("--words") or "--length" in arguments
    assert cause in wordrace("match", *arguments.split(), status=2 if usage else 1)
    assert not (tmp_path / "home").exists()


async def one_round(url):
    async with Client(url, name="=Zoë") as zoe, Client(url, name="[b]Bob") as bob:
        match = await zoe.create_match(title="Week 3", words=["crane"], settings={"countdown": 0})
        joined = await bob.join_match(match.id)
        await match.next()
        await joined.wait_for(lambda view: view.game)
        for player in (match, joined):
            await (await player.round()).guess("crane")
        return await match.finished(), (await zoe.create()).id


def test_results_are_printed_and_saved_without_a_player(wordrace, server, tmp_path):
    match, solo = asyncio.run(one_round(server.url))
    link = f"{server.url}/m/{match.id}"
    heading, *table, kept = filter(None, wordrace("results", link).splitlines())
    assert re.fullmatch(r"Week 3, \d+ \w+ \d{4}, \d\d:\d\d: final table, after 1 round", heading)
    assert kept.startswith("The results are kept until")
    assert [line.split() for line in table] == [
        ["Place", "Name", "Points", "Wins", "Solved"],
        ["1", "=Zoë", "2", "1", "1"],
        ["2", "[b]Bob", "1", "0", "1"],
        ["Words:", "CRANE"],
    ]
    assert wordrace("results", match.game, "--markdown").startswith("# Week 3\n")
    assert json.loads(wordrace("results", match.id, "--json"))["rounds"][0]["word"] == "crane"

    wordrace("results", link, "-o", str(file := tmp_path / "week.CSV"))
    assert file.read_bytes().startswith(b"\xef\xbb\xbfround,")
    rows = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["points"]) for row in rows] == [("'=Zoë", "2"), ("[b]Bob", "1")]
    assert not (tmp_path / "home" / "profiles").exists()

    assert "Only a match, a challenge" in wordrace("results", solo, status=1)
    assert "no such code" in wordrace("results", "K7QM2XWP", status=1)
    assert ".csv or .md file" in wordrace("results", link, "-o", "week.ods", status=2)
    assert "no such folder" in wordrace("results", link, "-o", str(tmp_path / "no/a.md"), status=1)
    assert "wordrace results" in wordrace("review", link, status=1)


async def one_lesson(url):
    async with (
        await Profile(url, "default").sign_in(
            lambda token: Client(url, token=token, name="Teacher")
        ) as teacher,
        Client(url, name="Pupil") as pupil,
    ):
        match = await teacher.create_match(
            words=["crane"], settings={"countdown": 0, "host_plays": False}
        )
        await match.add_bot("frequency")
        joined = await pupil.join_match(match.id)
        await match.next()
        await joined.wait_for(lambda view: view.game)
        await (await joined.round()).guess("crane")
        return (await match.finished()).id


def test_a_class_s_results_are_fetched_as_its_host(wordrace, server):
    link = f"{server.url}/m/{asyncio.run(one_lesson(server.url))}"
    for flags in ([], ["--csv"], ["--markdown"]):
        assert "Pupil" in wordrace("results", link, *flags)
        assert "host" in wordrace("results", link, *flags, "--profile", "other", status=1)
    assert Profile(server.url, "other").load() is None
