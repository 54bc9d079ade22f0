import pytest

from tests.support.games import play, solo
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
