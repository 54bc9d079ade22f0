import msgspec
import pytest

from tests.support.games import START, play, solo
from wordrace.protocol import PastGame, view
from wordrace.rules import Settings
from wordrace.rules.sharing import share_text, win_message


@pytest.mark.parametrize(
    ("limit", "messages"),
    [
        (6, "Genius Magnificent Impressive Splendid Great Phew"),
        (3, "Genius Magnificent Phew"),
        (8, "Genius Magnificent Impressive Splendid Great Great Great Phew"),
    ],
)
def test_win_messages(limit, messages):
    assert [win_message(n, limit) for n in range(1, limit + 1)] == messages.split()


def test_share_text():
    rows = play(solo("qualm"), "a:adieu", "a:fraud", "a:quart", "a:qualm").seats[0].rows
    daily = Settings(mode="daily", number=1000, difficulty="hard")
    squares = "🟨⬛⬛⬛🟨\n⬛⬛🟩🟨⬛\n🟩🟩🟩⬛⬛\n🟩🟩🟩🟩🟩"
    assert share_text(daily, rows) == f"Wordrace 1000 4/6*\n\n{squares}"
    assert share_text(Settings(), rows[:1], True) == "Wordrace X/6\n\n🟦⬛⬛⬛🟦"
    assert share_text(Settings(number=0), ()) == "Wordrace 0 X/6"


@pytest.mark.parametrize(
    ("practice", "late", "note"),
    [(0, 0, ""), (1, 0, " (practice)"), (0, 1, " (archive)"), (1, 1, " (practice)")],
)
def test_a_view_shares_a_second_or_a_late_go_as_such(practice, late, note):
    game = msgspec.structs.replace(
        play(solo("qualm"), "a:qualm"),
        settings=Settings(mode="daily", number=7),
        practice=bool(practice),
        late=bool(late),
    )
    assert view(game, "a", START).share_text() == f"Wordrace 7 1/6{note}\n\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("mode", "guesses", "counted", "practice"),
    [("daily", 1, 0, True), ("daily", 1, 1, False), ("daily", 0, 0, False), ("solo", 1, 0, False)],
)
def test_practice_is_known_in_a_history_that_did_not_store_it(mode, guesses, counted, practice):
    stored = PastGame("G", mode, 0, "resigned", guesses, 6, "qualm", 1, False, 1, bool(counted))
    assert stored.practice == practice
