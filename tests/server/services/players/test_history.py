from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.wire import start_race
from wordrace.protocol import Guess, NewPlayer, Reset, Resign
from wordrace.rules import Options
from wordrace_server.services.caller import Caller
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.clock import Clock

ZONE = "America/New_York"


class Regular:
    """Plays the daily through the services, on a node whose clock the test sets.

    In 2090, New York's clocks go forward on 12 March and back on 5 November.
    """

    def __init__(self):
        self.caller = Caller("test")
        self.at("01-01 00:00")

    def at(self, moment):
        local = datetime.fromisoformat(f"2090-{moment}").replace(tzinfo=ZoneInfo(ZONE))
        self.now = int(local.timestamp() * 1000)

    async def begin(self, moment, day=None):
        self.at(moment)
        date = day and datetime.fromisoformat(f"2090-{day}").date()
        live, _ = await self.node.create_game(self.caller, Options(mode="daily", date=date))
        return await self.node.games.read(self.caller, live.id)

    async def solve(self, live):
        await self.node.games.act(self.caller, live, Guess(live.id, live.state.secret.answer))
        await self.node.jobs.run(live.id)

    async def streaks(self, moment):
        self.at(moment)
        stats = await self.node.history.stats(self.caller.id)
        return stats.current_streak, stats.best_streak


@pytest.fixture
async def regular(own_redis, monkeypatch):
    regular = Regular()
    monkeypatch.setattr(Clock, "now", lambda _: regular.now)
    async with connected(ServerSettings(daily_zone=ZONE, **own_redis)) as regular.node:
        await regular.node.players.register(regular.caller, NewPlayer("Ada"))
        yield regular


@pytest.mark.parametrize(
    "moments",
    [
        ("01-10 23:59", "01-11 00:00", "01-12 23:59"),
        ("03-11 23:30", "03-12 23:30", "03-13 00:30"),
        ("11-04 00:10", "11-05 23:50", "11-06 00:10"),
    ],
    ids=["midnight", "spring", "autumn"],
)
async def test_three_days_running(regular, moments):
    for moment in moments:
        await regular.solve(await regular.begin(moment))
    assert await regular.streaks(moments[-1]) == (3, 3)


async def test_a_day_of_25_hours_is_one_puzzle(regular):
    assert (await regular.begin("11-05 00:10")).id == (await regular.begin("11-05 23:50")).id


async def test_a_game_belongs_to_the_day_it_began_on(regular):
    late = await regular.begin("01-10 23:58")
    await regular.solve(await regular.begin("01-11 00:01"))
    assert await regular.streaks("01-11 00:02") == (1, 1)
    await regular.solve(late)
    assert await regular.streaks("01-11 00:03") == (2, 2)


async def test_a_missed_day_ends_it_and_the_archive_does_not_mend_it(regular):
    for day in (10, 11):
        await regular.solve(await regular.begin(f"01-{day} 12:00"))
    assert await regular.streaks("01-12 23:59") == (2, 2)
    assert await regular.streaks("01-13 00:00") == (0, 2)
    await regular.solve(await regular.begin("01-13 09:00", day="01-12"))
    await regular.solve(await regular.begin("01-13 09:05"))
    assert await regular.streaks("01-13 10:00") == (1, 2)
    lost = await regular.begin("01-14 09:00")
    await regular.node.games.act(regular.caller, lost, Resign(lost.id))
    assert await regular.streaks("01-14 09:01") == (0, 2)
    await regular.node.history.reset(regular.caller.id, Reset(number=lost.state.settings.number))
    assert await regular.streaks("01-14 09:02") == (0, 2)


async def test_statistics_and_paged_history(ada, bob):
    games = []
    for moves in (
        [(ada, "crane"), (bob, "slate")],
        [(bob, "crane"), (ada, "slate"), (ada, "crane")],
        [],
    ):
        games.append(await start_race(ada, bob, dictionary="one", word=None))
        for peer, word in moves:
            await peer.do("guess", games[-1], word=word)
        for peer in (bob, ada):
            await peer.do("resign", games[-1])
    games.append((await ada.do("create", settings={"word": "crane"}))["id"])
    await ada.do("guess", games[-1], word="crane")

    stats = await ada.get("/v1/me/stats")
    assert (stats["played"], stats["won"], stats["win_rate"]) == (3, 2, 2 / 3)
    assert stats["distribution"] == {"1": 1, "2": 1, "3": 0, "4": 0, "5": 0, "6": 0}
    assert stats["races"] == {"played": 3, "won": 1, "drawn": 1, "lost": 1}
    first = await ada.get("/v1/me/games?limit=3")
    second = await ada.get(f"/v1/me/games?limit=3&cursor={first['next']}")
    assert [game["id"] for game in first["games"] + second["games"]] == games[::-1]
    assert (first["games"][0]["counted"], second["next"]) == (False, None)
