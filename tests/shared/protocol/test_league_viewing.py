from datetime import date

import pytest
from msgspec.structs import replace

from tests.support.chat_names import WIDEST
from wordrace.protocol import Player
from wordrace.protocol.league_viewing import league_text, league_view
from wordrace.rules.days import puzzle_number
from wordrace.rules.league import Go, League, span
from wordrace.rules.names import clean_name

TODAY = date(2025, 4, 1)


def view(guesses, period="week", day=TODAY, viewer=None, name="Family"):
    """`guesses` has each member's on the days up to `day`. 0 is a loss."""
    goes = {
        id: {
            puzzle_number(day) - back: Go("solved" if n else "failed", n, True, False)
            for back, n in enumerate(reversed(own))
        }
        for id, own in guesses.items()
    }
    players = {id: Player(id, id, id == "Robo") for id in guesses}
    return league_view(
        League("L", name, (*guesses,)), players, goes, span(period, day), TODAY, viewer
    )


def test_the_text_of_a_week_is_the_same_for_everybody():
    guesses = {"Ada": [4, 4], "Bob": [], "Cy": [1], "Robo": [0, 6], "Dee": []}
    assert {view(guesses, viewer=viewer).text for viewer in ("Ada", "Bob", None)} == {
        "Wordrace league: Family\n"
        "Week of 31 March to 6 April 2025\n\n"
        "1st · 6 points in 2 days · Ada\n"
        "1st · 6 points in 1 day · Cy\n"
        "3rd · 1 point in 2 days · Robo (bot)\n\n"
        "In the lead: Ada and Cy\n"
        "Yet to play today: Bob and Dee"
    }


def test_an_earlier_day_has_a_winner_and_waits_for_nobody():
    day = view({"Ada": [0], "Bob": [3], "Cy": []}, "day", date(2025, 3, 31))
    assert (day.over, day.winners, day.yet_to_play, day.next) == (True, ["Bob"], [], TODAY)
    assert day.text.splitlines()[1:] == [
        *("Monday 31 March 2025", "", "1st · 3/6 · Bob", "2nd · X/6 · Ada", "", "Won by Bob")
    ]


def test_a_period_has_no_winner_until_it_is_over():
    today = view({"Ada": [3]}, "day")
    assert (today.leaders, today.winners, today.next) == (["Ada"], [], None)


@pytest.mark.parametrize(
    ("period", "day", "title"),
    [
        ("week", date(2025, 3, 12), "Week of 10 to 16 March 2025"),
        ("week", date(2025, 1, 1), "Week of 30 December 2024 to 5 January 2025"),
        ("month", date(2024, 2, 29), "February 2024"),
    ],
)
def test_titles(period, day, title):
    empty = view({"Ada": []}, period, day)
    assert (empty.title, empty.summary, empty.winners) == (title, "Nobody scored", [])


def test_a_sentence_names_ten_and_counts_the_rest():
    assert view({f"P{n}": [] for n in range(200)}).text.endswith("P8, P9 and 190 more")


def test_no_name_acts_in_a_chat_wherever_it_stands():
    made = view({"@everyone": [2], "<!here>": []}, name="*[x](y)*")
    assert not set(made.text) & set("@<>*[]")
    assert (made.name, made.summary) == ("*[x](y)*", "In the lead: @everyone")


@pytest.mark.parametrize("letter", ["W", "🎉", "ש", "👨‍👩‍👧‍👦", WIDEST])
def test_the_text_of_a_full_month_fits_one_message_and_counts_who_is_left_out(letter):
    names = [clean_name(letter * 23 + chr(0x4E00 + number)) for number in range(200)]
    full = view(dict.fromkeys(names, (1,) * 30), "month", date(2025, 3, 31), name=letter * 40)
    waiting = replace(full, yet_to_play=full.leaders)
    for text in (full.text, league_text(waiting)):
        assert len(f"{text}\n".encode("utf-16-le")) <= 2 * 2000
        assert f"\nand {200 - text.count('180 points in 30 days')} more\n" in text
        assert names[0][-1] in text
    assert league_text(full, 200).count("180 points") == 200
