import asyncio

from tests.server.services.conftest import ANSWERS
from wordrace.rules.spelling import Word
from wordrace_server.services.daily.calendar import next_word
from wordrace_server.store.records import CALENDAR, Calendar, Puzzle


def test_the_order_is_secret_and_uses_the_list_up_before_it_repeats():
    answers = [f"w{n}" for n in range(40)]

    def order(secret):
        calendar = Calendar(secret)
        for day in range(120):
            word, cycle = next_word(calendar, answers, day)
            calendar = Calendar(
                secret, cycle, calendar.puzzles | {day: Puzzle(Word(word), "", "", cycle)}
            )
        return [puzzle.word.tiles for puzzle in calendar.puzzles.values()]

    words = order("one")
    assert all(sorted(words[at : at + 40]) == sorted(answers) for at in (0, 40, 80))
    assert words[:40] != words[40:80]
    assert order("one") == words != order("two")


def test_a_list_that_changes_repeats_no_word_that_was_served():
    before, after = [f"w{n}" for n in range(20)], [f"w{n}" for n in range(5, 25)]
    puzzles = {}
    for day in range(20):
        word, cycle = next_word(Calendar("secret", 0, puzzles), before if day < 10 else after, day)
        puzzles[day] = Puzzle(Word(word), "", "", cycle)
    assert len({puzzle.word.tiles for puzzle in puzzles.values()}) == 20


async def test_the_archive_has_no_bearing_on_today_or_the_days_to_come(services):
    node = await services()
    today, served = node.puzzles.today().number, {3: Puzzle(Word("zebra"), "en", "")}
    calendar = Calendar("secret", 0, served)
    await node.store.write(lambda change: change.put(CALENDAR, "", calendar))
    to_come = []
    for day in range(today, today + 10):
        word, cycle = next_word(calendar, ANSWERS, today)
        calendar = Calendar(
            "secret", cycle, calendar.puzzles | {day: Puzzle(Word(word), "", "", cycle)}
        )
        to_come.append(word)

    async def words(days):
        return [(await node.puzzles.puzzle(day)).word.tiles for day in days]

    before = await words(range(today - 12, today))
    assert await words([today]) == to_come[:1]
    after = await words(range(100, 112))
    assert sorted(before + after) == sorted(ANSWERS * 3)
    assert await words(range(today, today + 10)) == to_come
    assert await words([3, *range(100, 112)]) == ["zebra", *after]


async def test_at_midnight_each_node_reads_the_calendar_only_a_few_times(services, traffic):
    nodes = [await services(), await services()]
    years = Calendar("secret", 1, dict.fromkeys(range(1000), Puzzle(Word("crane"), "en", "0" * 64)))
    await nodes[0].store.write(lambda change: change.put(CALENDAR, "", years))
    today = nodes[0].puzzles.today().number
    traffic.clear()
    puzzles = await asyncio.gather(*(node.puzzles.puzzle(today) for node in nodes * 500))
    assert len(set(puzzles)) == 1
    assert traffic["bytes"] < 5 * len(CALENDAR.encode(b"", years))
