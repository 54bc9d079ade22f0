"""A reset says beforehand what it will do, and the server then does that."""

import itertools

from tests.clients.web.tab import in_browser
from wordrace.rules.days import streaks

pytestmark = in_browser


async def test_the_warning_names_the_streak_and_todays_daily(phone, sdk):
    answer = (await (await (await sdk("Scout")).create(mode="daily")).resign()).answer
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open("#settings")
    await tab.press("Reset my history")
    await tab.sees("Your streak stays at 0.", "Today's daily still counts")
    game = await ada.create(mode="daily")
    await tab.press("Cancel", "Reset my history")
    await tab.sees("Today's daily is given up")
    await game.guess(answer)
    await tab.press("Cancel", "Reset my history")
    await tab.sees("Your streak falls from 1 to 0.", "only as practice")

    past = await ada.create(mode="daily", number=game.view.settings.number - 1)
    await past.resign()
    for reset, news, streak in [
        (past, ("Your streak stays at 1.", "Today's daily is not affected"), 1),
        (game, ("from 1 to 0. Your best falls from 1 to 0.", "can begin only tomorrow"), 0),
    ]:
        await (await tab.open(f"g/{reset.id}")).press("Reset")
        await tab.sees(*news)
        await tab.press("Reset")
        await tab.sees("is reset")
        stats = await ada.stats()
        assert (stats.current_streak, stats.best_streak) == (streak, streak)


async def test_streaks_are_counted_as_the_rules_count_them(phone):
    won = {"status": "solved", "on_time": True, "practice": False}
    goes = [won, won | {"status": "failed"}, won | {"on_time": False}, won | {"practice": True}]
    weeks = [
        dict(zip(range(5, 0, -1), week, strict=True)) for week in itertools.product(goes, repeat=5)
    ]
    tab = await (await phone()).open()
    await tab.with_source()
    counted = await tab.page.evaluate(
        """async (weeks) => {
            const { streaks } = await import("/js/player/reset.js");
            return weeks.map((days) => streaks(days, 5));
        }""",
        [[go | {"number": number} for number, go in week.items()] for week in weeks],
    )
    assert counted == [
        list(streaks([number for number, go in week.items() if go == won], 5)) for week in weeks
    ]
