from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.long_run import examples
from tests.support.matches import AWAY, WORDS, Evening, match_results, seat
from wordrace.protocol import view
from wordrace.protocol.match_viewing import MatchViews
from wordrace.protocol.viewing import STUCK_MS, Views
from wordrace.refusals import Forbidden, Refusal
from wordrace.rules.match import entry, hosting
from wordrace.rules.match.actions import actions
from wordrace.rules.match.state import HostWords

PEOPLE = "abcd"
#: Each gives the match after a command, whose name is that of the action that offers it.
COMMANDS = {
    "join": lambda m, p: entry.join(m, seat(p), 0),
    "ready": lambda m, p: entry.ready(m, p, m.round + 1, 0),
    "unready": lambda m, p: entry.ready(m, p, m.round + 1, 0, ready=False),
    "next": lambda m, p: hosting.next_round(m, p, m.round + 1, 0),
    "end_round": lambda m, p: hosting.end_round(m, p, m.round),
    "change": lambda m, p: hosting.change(m, seat(p), shuffle=not m.shuffle),
    "lock": lambda m, p: hosting.change(m, seat(p), locked=True),
    "unlock": lambda m, p: hosting.change(m, seat(p), locked=False),
    "add_bot": lambda m, p: entry.add_house_bot(m, p, "random", 0),
    "kick": lambda m, p: entry.kick(
        m, p, next(x.id for x in m.roster.members if x.id not in (p, *m.roster.barred))
    ),
    "end": lambda m, p: hosting.end(m, p),
    "leave": lambda m, p: entry.leave(m, p),
}
STEPS = [
    *[lambda e, p, move=move: e.game and e.play(p + move) for move in "1122x-??"],
    *[lambda e, p: e.next()] * 4,
    lambda e, p: e.join(p),
    lambda e, p: e.ready(p),
    lambda e, p: e.sockets(e.online ^ {p}),
    lambda e, p: e.wait(AWAY),
    lambda e, p: e.do(entry.leave, p),
    lambda e, p: e.do(entry.kick, e.match.roster.host, p),
    lambda e, p: e.do(hosting.end_round, p, e.match.round),
]
evenings = st.builds(
    Evening,
    st.just("abc"),
    st.fixed_dictionaries(
        {
            "host_plays": st.booleans(),
            "win": st.sampled_from(["first", "fewest", "fewest_tied"]),
            "rivals": st.sampled_from(["marks", "count"]),
            "clock": st.sampled_from([40, 300]),
        }
    ),
    scoring=st.sampled_from(["points", "wins", "knockout"]),
    rounds=st.sampled_from([None, 3]),
    advance=st.sampled_from([None, 0, 20]),
    words=st.just(HostWords("a", len(WORDS), unlisted=WORDS[-1])),
)
steps = st.lists(
    st.tuples(st.sampled_from(STEPS), st.sampled_from(PEOPLE)), min_size=25, max_size=50
)


def walk(evening, steps):
    for step, player in steps:
        with suppress(Refusal):
            step(evening, player)
        yield evening.do()


@settings(max_examples=examples(50, long=120))
@given(evenings, steps)
def test_no_view_or_result_gives_a_word_before_its_time(evening, steps):
    for match in walk(evening, steps):
        game, secret = evening.game, WORDS[match.counted :]
        results = msgspec.json.encode(match_results(match, evening.played, viewer="a"))
        for viewer in (*PEOPLE, None):
            shown = results + MatchViews(match, 0).encoded(viewer)
            board = game and game.find(viewer)
            teaches = viewer == "a" and not match.settings.host_plays
            if game and not (teaches or (board and board.status == "solved")):
                shown += Views(game, 0).encoded(viewer)
            known = [WORDS[-1]] if viewer == "a" else []
            assert [word for word in secret if word.encode() in shown] == known


@settings(max_examples=examples(50, long=120))
@given(evenings, steps)
def test_totals_are_the_sum_of_the_rounds_and_offers_are_accepted(evening, steps):
    for match in walk(evening, steps):
        results = match_results(match, evening.played, viewer="a")
        assert [round.round for round in results.rounds] == list(range(1, match.counted + 1))
        for row in results.standings:
            boards = [p for round in results.rounds for p in round.players if p.id == row.id]
            assert row.points == sum(board.points for board in boards)
            assert row.solved == sum(board.status == "solved" for board in boards)
        for viewer in PEOPLE:
            for action in set(actions(match, viewer)) & set(COMMANDS):
                assert COMMANDS[action](match, viewer) != match, action


def test_only_a_host_who_does_not_play_sees_live_letters_and_every_board():
    pupils = "bcdefghijklmnop"
    evening = Evening(pupils, {"host_plays": False})
    evening.round("b?")
    views = Views(evening.game, 0, leaders_only=True)
    teacher, projector, pupil = (views.of(viewer) for viewer in ("a", None, "c"))
    assert [len(seen.players) for seen in (teacher, projector, pupil)] == [15, 10, 10]
    assert [seen.players[0].rows[0].word for seen in (teacher, projector, pupil)] == [
        "wrong",
        None,
        None,
    ]
    assert [len(seen.field.progress) for seen in (teacher, projector, pupil)] == [15, 15, 0]


def test_a_playing_host_who_is_out_sees_no_live_letters():
    evening = Evening("abcd", scoring="knockout")
    evening.round("b1 c1 d1 a1")
    evening.round("b1")
    seen = view(evening.game, "a", 0)
    assert (seen.players[0].rows[0].word, seen.field.danger, seen.field.cut) == (
        None,
        ("c", "d"),
        2,
    )


def test_a_board_is_stuck_after_a_silence_or_on_its_last_guess():
    evening = Evening("abc", {"max_guesses": 2, "rivals": "count"})
    evening.round("a? b1")
    start, progress = evening.game.starts_at, view(evening.game, None, 0).field.progress
    assert [board.stuck_at for board in progress] == [start, None, start + STUCK_MS]
    assert {board.found for board in progress} == {None}


def test_a_round_of_a_match_offers_no_rematch():
    evening = Evening()
    evening.round("a1 b1")
    assert view(evening.game, "a", 0).actions == ("share", "review")


@settings(max_examples=examples(50, long=120))
@given(evenings, steps)
def test_a_kicked_member_is_last_and_named_only_to_the_host(evening, steps):
    for match in walk(evening, steps):
        views = MatchViews(match, 0)
        for viewer in (*PEOPLE, None):
            rows = views.of(viewer).standings
            assert views.encoded(viewer) == msgspec.json.encode(views.of(viewer))
            assert [row.kicked for row in rows] == sorted(
                row.id in match.roster.barred for row in rows
            )
            for row in rows:
                named = match.roster.is_host(viewer) or not row.kicked
                assert row.name == (row.id.upper() if named else "Removed player")


def test_in_a_class_a_persons_letters_and_times_are_theirs_and_the_hosts():
    evening = Evening("bc", {"host_plays": False})
    evening.do(entry.add_house_bot, "a", "random", 0)
    evening.round("b2 c2 house-random2")
    seen = {viewer: view(evening.game, viewer, 0) for viewer in ("a", "b", None)}
    letters = {v: [p.id for p in seen[v].players if p.rows[0].word] for v in seen}
    assert letters == {v: [p.id for p in seen[v].players if p.rows[0].ms is not None] for v in seen}
    assert letters == {
        "a": ["b", "c", "house-random"],
        "b": ["b", "house-random"],
        None: ["house-random"],
    }
    assert (seen[None].answer, seen[None].actions) == (WORDS[0], ())


def test_a_classs_results_stay_with_its_host_whoever_hosts_later():
    evening = Evening("bc", {"host_plays": False})
    evening.round("b1 c1")
    playing = msgspec.structs.replace(evening.match.settings, host_plays=True)
    evening.do(hosting.change, seat("a"), settings=playing)
    evening.lose("a")
    match = evening.wait(AWAY)
    assert match.roster.host == "b"
    assert match_results(match, evening.played, viewer="a").rounds
    for viewer in ("b", None):
        assert "results" not in actions(match, viewer)
        with pytest.raises(Forbidden):
            match_results(match, evening.played, viewer=viewer)
