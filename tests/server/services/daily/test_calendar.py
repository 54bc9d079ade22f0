from wordrace_server.services.daily.calendar import next_word
from wordrace_server.store.records import Calendar, Puzzle


def test_the_order_is_secret_and_uses_the_list_up_before_it_repeats():
    answers = [f"w{n}" for n in range(40)]

    def order(secret):
        calendar = Calendar(secret)
        for day in range(120):
            word, cycle = next_word(calendar, answers, day)
            calendar = Calendar(
                secret, cycle, calendar.puzzles | {day: Puzzle(word, "", "", cycle)}
            )
        return [puzzle.word for puzzle in calendar.puzzles.values()]

    words = order("one")
    assert all(sorted(words[at : at + 40]) == sorted(answers) for at in (0, 40, 80))
    assert words[:40] != words[40:80]
    assert order("one") == words != order("two")
