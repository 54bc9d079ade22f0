"""Clues and homework, on the full screen and in lines."""

import asyncio
import re
from functools import partial

import pytest

from tests.clients.client.terminal.driving import Terminal, hears, say
from wordrace.protocol import Entry
from wordrace_cli.commands.home import Doorway
from wordrace_cli.options.connection import ConnectionOptions
from wordrace_client import Link
from wordrace_client.terminal.commands import settings
from wordrace_client.terminal.plain import commands
from wordrace_client.terminal.screens.home import HomeApp
from wordrace_client.terminal.session import Session, opening, sharing
from wordrace_client.terminal.text.match_wording import any_letters

LONG = "[b]a tall bird[/b] " + "that wades " * 14 + "in marshes"
WORDS = [Entry("crane", LONG), Entry("planet", "כוכב לכת"), Entry("slate")]


@pytest.fixture
def run(piped):
    async def run(*arguments, typed=""):
        return (await asyncio.to_thread(piped(*arguments).communicate, typed, 30))[0]

    return run


async def test_homework_shows_its_clues_is_carried_on_and_ends_with_a_summary(terminal, player):
    lee = await player("Ms Lee")
    begin = partial(
        opening.join, link=Link((await lee.create_challenge(words=WORDS, title="Week 3")).id)
    )
    async with terminal(begin) as ada:
        await ada.sees("word 1 of 3 · Week 3", f"Clue: {LONG}", "done 0 of 3", "Resign")
        await ada.type("crane\n")
        await ada.sees("The word was CRANE.", f"Clue: {LONG}", "done 1 of 3", "Next word")
        token = ada.session.client.identity.token
        assert "1 of 3 words. To carry on: wordrace join" in sharing.farewell(ada.session)
    async with terminal(begin, token=token) as ada:
        await ada.sees("word 2 of 3", "done 1 of 3")
        assert "Clue: \u200eכוכב לכת\u200e" in ada.text(fences=True)
        await ada.press("ctrl+r")
        await ada.sees("counts as missed")
        await ada.press("down", "enter")
        await ada.sees("Next word")
        await ada.press("enter")
        await ada.sees("word 3 of 3", "Resign", without=["Clue"])
        await ada.type("slate\n")
        await ada.sees("all 3 words. You solved 2.", "PLANET missed", "SLATE solved in 1")


async def test_a_class_may_get_each_clue_only_with_its_answer(terminal, player):
    fields = {"words": [Entry("crane", "a bird"), "slate"], "settings": {"countdown": 0}}
    match = await (await player("Ms Lee")).create_match(clues="after", **fields)
    async with terminal(partial(opening.join, link=Link(match.id))) as ada:
        await match.next()
        await ada.sees("Resign", without=["a bird"])
        await match.end_round()
        await ada.sees("The word was CRANE.", "Clue: a bird")


async def test_a_script_plays_homework_through_under_a_name_of_its_own(run, player):
    lee = await player("Ms Lee")
    id = (await lee.create_challenge(words=WORDS, title="Week 3")).id

    await run("play", "--name", "Ada")
    first = await run("join", id, "--name", "Ada L.", typed="crane\n")
    assert first.count(f"Clue: {LONG}") == 2
    assert "You have done 1 of 3 words. To carry on" in first
    assert "--profile" not in first
    rest = await run("join", id, typed="/resign\nslate\n")
    assert "word 2 of 3" in rest
    assert "You have done all 3 words. You solved 2." in rest
    assert "SLATE solved in 1" in " ".join((await run("join", id)).split())
    [pupil] = (await lee.challenge(id)).pupils
    assert (pupil.name, pupil.done, pupil.solved) == ("Ada L.", 3, 2)
    assert "Ada L." not in await run("me")

    sister = await run("join", id, "--profile", "Mary Ann", typed="crane\n")
    assert sister.endswith(f"{id} --profile 'Mary Ann'\n")


async def test_a_class_comes_from_a_file_or_a_saved_list_with_its_clues(run, write):
    cards = write("word,clue\ncrane,a tall bird\nplanet,Mars is one\n", "cards.csv")
    hosted = await run("match", "--words", cards, "--bot", "random", typed="/start\ncrane\n")
    assert "Clue: a tall bird" in hosted
    assert "Resumed" in await run("match", "--words", cards)

    await run("lists", "Week 3", "--save", cards)
    from_list = "match", "--saved", "week 3", "--no-host-plays", "--clues", "after"
    link = re.search(r"\S+/m/\w+", await run(*from_list, typed="/quit\n"))[0]
    again = await run(*from_list, typed="/quit\n")
    assert all(part in again for part in (link, "Resumed", "Week 3", "clues with the answer"))

    await run("me", "rename", "Bob", "--profile", "bob")
    assert "Bob K. (you)" in await run("join", link, "--profile", "bob", "--name", "Bob K.")
    assert "Bob K." not in await run("me", "--profile", "bob")


async def test_the_line_mode_is_told_that_homework_has_closed(piped, player):
    lee = await player("Ms Lee")
    id = (await lee.create_challenge(words=WORDS)).id
    say(ada := piped("join", id), "crane\n")
    await hears(ada, "The word was CRANE.")
    await lee.info()
    await lee.change_challenge(id, closes_at=lee.now() + 1000)
    while not (await lee.challenge(id)).closed:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    say(ada, "planet\n")
    await hears(ada, "This homework has closed")
    await hears(piped("join", id), "It closed on")


async def test_the_home_asks_for_a_fit_name_and_lists_homework(server, player):
    lee = await player("Ms Lee")
    id = (await lee.create_challenge(words=WORDS, title="Week 3")).id
    app = HomeApp(Doorway(ConnectionOptions(server.url, name="fuck")))
    async with app.run_test(size=(80, 24)) as pilot:
        ada = Terminal(pilot)
        await ada.sees("Welcome!", without=["Homework"])
        await ada.press("j")
        await ada.sees("Type or paste")
        await ada.type(f"{id}\n")
        await ada.sees("Your name in this class", "cannot be used in a class")
        await ada.type("Ada\n")
        await ada.sees("word 1 of 3")
        await ada.type("crane\n")
        await ada.sees("Next word")
        await ada.press("escape")
        await ada.sees("Homework 1 to finish")
        await ada.press("o")
        await ada.sees("Week 3, ", "1 of 3 done", without=["Connecting"])
        await ada.press("1")
        await ada.sees("word 2 of 3")
    await app.wind_up()
    assert [pupil.name for pupil in (await lee.challenge(id)).pupils] == ["Ada"]


async def test_a_host_changes_to_a_saved_list_and_later_clues(player):
    lee = await player("Ms Lee")
    await lee.create_list("Week 3", WORDS)
    async with Session(lee) as session:
        await session.enter(await lee.create_match())
        await commands.run(session, "set", "list week 3")
        await commands.run(session, "set", "clues after")
        assert settings.changeable(session)["clues"] == "clues: after"
        assert await lee.match_entries(session.match.id) == WORDS


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"words": ["crane", "cat"]}, "The dictionary has no words as long or as short as CAT,"),
        ({"words": ["crane", "zzzzz"]}, "ZZZZZ is not in the dictionary,"),
        ({"words": ["kissa"], "language": "fi"}, "no dictionary in the language of KISSA,"),
    ],
)
async def test_a_host_is_told_why_any_letters_are_a_guess(player, fields, cause):
    assert cause in any_letters((await (await player()).create_match(**fields)).view)
