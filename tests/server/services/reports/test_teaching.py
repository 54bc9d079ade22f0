"""Which words were hard, for whom, and how they were misspelt."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.server.services.challenges.test_homework import homework, play
from tests.support.wire import open_match
from wordrace.protocol import MatchResults, Standing
from wordrace.rules.match.state import Placing, Played
from wordrace.rules.spelling import Word
from wordrace_server.services.reports.teaching import close_to, report_of


def words_of(report):
    return [
        (w["round"], w["word"], w["tried"], w["missed"], [(*s.values(),) for s in w["spellings"]])
        for w in report["words"]
    ]


def marks_of(report):
    return {p["name"]: (p["done"], p["solved"], p["guesses"]) for p in report["pupils"]}


async def test_a_class_counts_the_people_who_were_there(wire, nodes, ada, stranger):
    names = "Bob", "Cy", "Away", "Troll", "Gone"
    bob, cy, away, troll, gone = [await wire.hello(nodes[0], name) for name in names]
    bot = await wire.hello(nodes[0], "Robot", bot=True)
    words = [{"word": "house", "clue": "casa"}, "plant"]
    id = await open_match(
        ada, bob, cy, away, troll, gone, bot, words=words, rounds=4, settings={"host_plays": False}
    )
    rounds = [
        {bob: "horse house", cy: "crane huose horse", troll: "horse", gone: "house", bot: "horse"},
        {bob: "plank", cy: "-", away: "plnat", gone: "crane"},
        {bob: "house", cy: "house"},
    ]
    for number, moves in enumerate(rounds, 1):
        game = (await ada.do("next", match=id, round=number))["game"]
        for player, guesses in moves.items():
            for word in guesses.split():  # the dictionary refuses some
                move = {"type": "resign"} if word == "-" else {"type": "guess", "word": word}
                await player.ask(game=game, **move)
        await ada.do("end_round", match=id, round=number)
    await ada.do("kick", match=id, player=troll.id)
    assert (await gone.http.delete("/v1/me")).status_code == 200
    await ada.do("next", match=id, round=4)

    report = await ada.get(path := f"/v1/matches/{id}/report")
    assert words_of(report) == [
        (2, "plant", 4, 4, [("plank", 1), ("plnat", 1)]),
        (1, "house", 3, 1, [("horse", 2), ("huose", 1)]),
        (3, "house", 2, 0, []),
    ]
    assert report["words"][1]["clue"] == "casa"
    assert marks_of(report) == {
        "Bob": (3, 2, [2, 0, 1]),
        "Cy": (3, 1, [0, 0, 1]),
        "Away": (1, 0, [None, 0, None]),
        "Deleted player": (2, 1, [1, 0, None]),
    }
    for other in (bob, stranger):
        await other.get(path, 403)
        await other.get(f"/v1/matches/{id}/results.xlsx", 403)


async def test_homework_counts_finished_words_in_the_order_of_its_list(wire, nodes, ada, bob):
    _, path = await homework(ada, words=["Größe", "Straße", "Haus"], language="de")
    cy = await wire.hello(nodes[0], "Cy")
    await play(bob, path, "größe")
    await play(bob, path, "-")
    await play(bob, path)
    await play(cy, path, "-", name="Cyril")
    report = await ada.get(f"{path}/report")
    assert (report["title"], report["language"]) == ("Week 3", "de")
    assert [(w["answer_spelling"], w["tried"], w["missed"]) for w in report["words"]] == [
        ("straße", 1, 1),
        ("größe", 2, 1),
        ("haus", 0, 0),
    ]
    assert marks_of(report) == {"Bob": (2, 1, [1, 0, None]), "Cyril": (1, 0, [0, None, None])}
    await bob.get(f"{path}/report", 403)
    await bob.get(f"{path}/results.xlsx", 403)


def spellings(**rounds):
    """Each word has each pupil's wrong guesses. Gives the spellings that are listed for each."""
    pupils = range(max(map(len, rounds.values())))
    standings = [Standing(str(n), "", False, 1, 0, 0, 0, *[False] * 4) for n in pupils]
    table = MatchResults(
        id="M", title="", status="", scoring="", standings=standings, expires_at=0, rounds=[]
    )

    def board(n, wrong):
        return Placing(str(n), "failed", 6, 1, 1, 0, None, (*wrong.split(),))

    played = [Played("", Word(w), (*map(board, pupils, wrong),)) for w, wrong in rounds.items()]
    report = report_of(table, played)
    return {word.word: {s.word: s.count for s in word.spellings} for word in report.words}


@pytest.mark.parametrize(
    ("word", "close", "far"),
    [
        ("cat", "kat", "cow"),
        ("friend", "freind", "finish"),
        ("queso", "qeuso", "quiet"),
        ("rhythm", "rithem", "mother"),
        ("necessary", "neccesary", "secretion"),
        ("שלומ", "שלוו", "בוקר"),
    ],
)
def test_only_a_guess_that_is_close_is_a_spelling(word, close, far):
    assert spellings(**{word: [f"{far} {close}"]}) == {word: {close: 1}}


def test_an_opener_is_no_spelling_of_a_word_that_it_happens_to_resemble():
    listed = spellings(crate=["crane", "crane", "crane"], mound=["crane", "crane", "slate"])
    assert listed == {"crate": {"crane": 1}, "mound": {}}


def test_one_slip_counts_for_each_of_two_words_that_are_alike():
    listed = spellings(their=["thier"], there=["thier"])
    assert listed == {"their": {"thier": 1}, "there": {"thier": 1}}


def test_the_five_commonest_are_listed_and_none_that_is_obscene():
    (listed,) = spellings(duck=["fuck tuck", "fuck tuck luck buck dock deck duct"]).values()
    assert [*listed.items()] == [("tuck", 2), ("buck", 1), ("deck", 1), ("dock", 1), ("duct", 1)]


@given(st.text("abcé", min_size=1, max_size=15), st.text("abcéz", min_size=1, max_size=15))
def test_a_guess_is_close_if_two_thirds_of_the_letters_are_shared_in_order(word, guess):
    @cache
    def shared(a, b):
        if not (a and b):
            return 0
        return 1 + shared(a[1:], b[1:]) if a[0] == b[0] else max(shared(a[1:], b), shared(a, b[1:]))

    close = 2 * shared(word, guess) / len(word + guess) >= 0.66
    assert [*close_to(word, [guess])] == [guess] * close
