"""A teacher's lists and homework on the command line."""

import datetime
import json
import re
import shlex
import sys

import pytest

CARDS = "word,clue\ncrane,a tall bird\nplanet,Mars is one\nslate,a grey rock\n"
CLUED = """
    def guess(turn):
        assert turn.clue in turn.prompt
        return {"a tall bird": "crane", "Mars is one": "planet", "a grey rock": "slate"}[turn.clue]
"""
PROGRAM = """
    import json, sys
    for turn in map(json.loads, sys.stdin):
        if turn["type"] == "turn":
            print({"a tall bird": "crane", "Mars is one": "planet"}[turn["clue"]], flush=True)
"""


@pytest.fixture
def cards(write):
    return write(CARDS, "cards.csv")


def link_in(output):
    return re.search(r"\S+/[cm]/\w+", output)[0]


def test_a_list_is_saved_shown_replaced_used_and_deleted(wordrace, cards, write):
    assert "no saved lists" in wordrace("lists")
    assert "Saved Week 3, with 3 words" in wordrace("lists", "Week 3", "--save", cards)
    assert re.search(r"planet +Mars is one", wordrace("lists", "week 3"))

    shorter = write("crane\nslate\n", "short.txt")
    assert "Nothing was changed" in wordrace("lists", "Week 3", "--save", shorter, status=1)
    wordrace("lists", "Week 3", "--save", shorter, "--yes")
    made = wordrace("challenge", "--saved", "Week 3")
    assert "Homework of 2 words: Week 3" in made
    wordrace("lists", "Week 3", "--delete", "--yes")
    assert "no list called Week 3" in wordrace("challenge", "--saved", "Week 3", status=1)
    assert "slate" in wordrace("challenge", link_in(made))


def test_a_teacher_sets_follows_and_changes_homework(wordrace, cards, play):
    day = datetime.date.today() + datetime.timedelta(7)
    made = wordrace("challenge", "--words", cards, "--title", "Week 3", "--closes", str(day))
    assert f"It closes on {day.day} {day:%b %Y} at 23:59." in made
    play("crane", profile="bob", link=(link := link_in(made)))
    assert re.search(r"Bob +1/3 +1", wordrace("challenge", link))
    assert "planet" not in wordrace("challenge", link, "--no-letters")
    own = wordrace("challenge", link, "--profile", "bob")
    assert re.search(r"CRANE +solved in 1 +a tall bird", own)
    assert "Mars" not in own
    changed = wordrace("challenge", link, "--rename", "bob", "Robert", "--closes", "never")
    assert "Robert" in changed
    assert "closes" not in changed
    assert re.search(r" 3 +\d+ \w+ \d{4} +Week 3", wordrace("challenge", "--list"))
    assert "Only whoever set" in wordrace(
        "challenge", link, "--title", "x", "--profile", "bob", status=1
    )
    assert "Give it with --name" in wordrace(
        "join", link, "--profile", "eve", "--name", "fuck", status=1
    )


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("challenge --words FILE --closes 2020-01-01", 1, "in the past"),
        ("challenge --words FILE --closes friday", 2, "--closes takes a date"),
        ("challenge crane --words FILE", 2, "does not go with a word"),
        ("challenge crane --clues after", 2, "goes only with --words or --saved"),
        ("challenge --words FILE --saved x", 2, "not both"),
        ("challenge --rename a b", 2, "needs the link"),
        ("lists --save FILE", 2, "needs the list's title"),
    ],
)
def test_a_slip_is_named(wordrace, cards, arguments, status, said):
    assert said in wordrace(
        *(cards if a == "FILE" else a for a in arguments.split()), status=status
    )


def test_bots_do_homework_by_its_clues_and_carry_on(wordrace, cards, write):
    link = link_in(wordrace("challenge", "--words", cards))
    program = shlex.join([sys.executable, write(PROGRAM, "program.py")])
    assert "done 2 of 3 words" in wordrace("bot", "--exec", program, "--join", link, "--games", "2")
    wordrace("bot", write(CLUED), "--join", link, "--games", "1")
    assert "done 3 of 3 words" in wordrace("bot", write(CLUED), "--join", link)
    pupils = json.loads(wordrace("challenge", link, "--json"))["pupils"]
    assert [(one["name"], one["solved"]) for one in pupils] == [("program", 2), ("bot", 3)]
