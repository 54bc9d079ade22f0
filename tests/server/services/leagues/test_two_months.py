"""A league's tables, held against a count that shares no code with the server.

The count is kept as a family would keep its spreadsheet: a line for each daily as it is played.
"""

import random
from collections import Counter
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.time_travel import Calendar

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

DAY = timedelta(days=1)
DAYS = 63
WORDS = [f"qix{one}{other}" for one in "abcdefgh" for other in "abcdefgh"]
WRONG = ["fuzzy", "zebra", "plant", "about", "light", "world"]
HABITS = {
    "solve": 10,
    "lose": 2,
    "resign": 1,
    "miss": 2,
    "catch up": 1,
    "reset and practise": 1,
    "finish after midnight": 2,
    "walk away": 1,
}
EARLY, NOON, LATE = time(0, 10), time(12), time(23, 50)
HOURS = {"finish after midnight": LATE, "walk away": NOON}


class Family:
    def __init__(self, wire, server, first):
        self.wire, self.server, self.first = wire, server, first
        self.luck = random.Random(14)
        self.everybody, self.members, self.barred = [], [], []
        #: The guesses, or None for a loss, by player and date.
        self.sheet = {}
        self.begun, self.open = set(), {}
        self.happened = Counter()

    async def newcomer(self):
        self.everybody.append(await self.wire.hello(self.server, f"P{len(self.everybody)}"))
        return self.everybody[-1]

    async def begin(self, player, day, **which):
        self.begun.add((player, day))
        game = await player.post("/v1/games", 201, mode="daily", **which)
        assert game["settings"]["date"] == str(day)
        return game["id"]

    async def guess(self, player, game, words):
        for word in words:
            await player.post(f"/v1/games/{game}/guesses", word=word)

    def word(self, day):
        return WORDS[(day - self.first).days]

    async def play(self, player, day, habit):
        if habit == "miss":
            return
        if habit == "catch up":
            while (player, day := day - DAY) in self.begun:
                pass
            if day < self.first:
                return
            await self.guess(player, await self.begin(player, day, date=str(day)), [self.word(day)])
        else:
            game = await self.begin(player, day)
        if habit in ("solve", "reset and practise"):
            guesses = self.sheet[player, day] = self.luck.randint(1, 6)
            await self.guess(player, game, [*WRONG[: guesses - 1], self.word(day)])
        elif habit == "lose":
            await self.guess(player, game, WRONG)
            self.sheet[player, day] = None
        elif habit == "resign":
            await self.guess(player, game, WRONG[:1])
            await player.post(f"/v1/games/{game}/resign")
            self.sheet[player, day] = None
        elif habit != "catch up":
            await self.guess(player, game, WRONG[:1])
            self.open[player, day] = game, habit
        if habit == "reset and practise":
            await player.post("/v1/me/reset", date=str(day))
            await self.guess(player, await self.begin(player, day), [self.word(day)])
            del self.sheet[player, day]
        self.happened[habit] += 1

    async def close_boards(self, today):
        for (player, day), (game, habit) in list(self.open.items()):
            if habit == "finish after midnight":
                await self.guess(player, game, [self.word(day)])
                self.sheet[player, day] = 2
            elif today - day == 7 * DAY:
                self.sheet[player, day] = None  # a board that is left for a week is lost
            else:
                continue
            del self.open[player, day]

    async def come_and_go(self, league, number):
        outside = [p for p in self.everybody if p not in self.members + self.barred]
        if number % 5 == 1:
            player = outside[0] if outside else await self.newcomer()
            await player.post(f"{league}/join")
            self.members.append(player)
        if number % 11 == 4:
            player = self.members.pop(0 if number % 2 else -2)
            await player.post(f"{league}/leave")
        if number == 30:
            self.barred.append(self.members.pop(2))
            await self.members[0].post(f"{league}/kick", player=self.barred[0].id)
        if number == 44:
            self.everybody.remove(owner := self.members.pop(0))
            assert (await owner.http.delete("/v1/me")).is_success
            self.open = {key: game for key, game in self.open.items() if key[0] is not owner}
        if number == 52:
            await (player := self.members[1]).post("/v1/me/reset", all=True)
            self.sheet = {key: n for key, n in self.sheet.items() if key[0] is not player}
            self.open = {key: game for key, game in self.open.items() if key[0] is not player}

    def count(self, period, day, today):
        def period_of(one):
            return {"day": one, "week": one.isocalendar()[:2], "month": one.month}[period]

        around = (day + n * DAY for n in range(-31, 32))
        dates = [one for one in around if period_of(one) == period_of(day)]
        days = {
            p.id: {str(one): self.sheet[p, one] for one in dates if (p, one) in self.sheet}
            for p in self.members
        }
        worth = {1: 6, 2: 5, 3: 4, 4: 3, 5: 2, 6: 1, None: 0}
        points = {id: sum(worth[n] for n in own.values()) for id, own in days.items()}
        best = {id for id in points if points[id] == max(points.values()) > 0}
        waiting = {
            p.id for p in self.members if (p, today) not in self.begun or (p, today) in self.open
        }
        return {
            "dates": (str(dates[0]), str(dates[-1])),
            "owner": self.members[0].id,
            "rows": {
                id: (1 + sum(n > points[id] for n in points.values()), points[id], len(own), own)
                for id, own in days.items()
            },
            "winners": set() if today in dates else best,
            "yet to play": waiting if today in dates else set(),
        }


def as_counted(view):
    rows = view["standings"]
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)
    assert not [word for word in WORDS + WRONG if word in str(view).lower()]
    return {
        "dates": (view["from"], view["to"]),
        "owner": view["owner"],
        "rows": {r["id"]: (r["place"], r["points"], r["played"], r["days"]) for r in rows},
        "winners": set(view["winners"]),
        "yet to play": set(view["yet_to_play"]),
    }


async def test_every_table_agrees_with_an_independent_count(
    wire, start_server, own_redis, tmp_path
):
    """A day of 25 hours, and the ends of three months and of a year, come on the way."""
    zone, first = "America/New_York", date(2041, 10, 31)

    def at(day, hour):
        return datetime.combine(day, hour, ZoneInfo(zone))

    last = first + (DAYS - 1) * DAY
    assert at(first, NOON).utcoffset() != at(last, NOON).utcoffset()
    (tmp_path / "order.txt").write_text("\n".join(WORDS))
    clock = Calendar(tmp_path / "clock", at(first, time()))
    daily = {"daily_zone": zone, "daily_order": tmp_path / "order.txt", "daily_start": first}
    server = start_server(program=clock.program, **daily | own_redis)
    family = Family(wire, server, first)
    stranger = await wire.hello(server)
    for _ in range(6):
        await family.newcomer()
    family.members = family.everybody[:4]
    league = f"/v1/leagues/{(await family.members[0].post('/v1/leagues', 201, name='Us'))['id']}"
    for player in family.members[1:]:
        await player.post(f"{league}/join")

    async def check(period, day, today):
        view = await stranger.get(f"{league}?period={period}&date={day}")
        assert as_counted(view) == family.count(period, day, today), (period, day, today)
        return view

    for number in range(DAYS):
        today = first + number * DAY
        clock.go_to(at(today, time(0, 1)))
        await family.close_boards(today)
        await family.come_and_go(league, number)
        habits = family.luck.choices([*HABITS], [*HABITS.values()], k=len(family.everybody))
        times = [HOURS.get(habit) or family.luck.choice([EARLY, LATE]) for habit in habits]
        for hour in (EARLY, NOON, LATE):
            clock.go_to(at(today, hour))
            for player, habit, when in zip(family.everybody, habits, times, strict=True):
                if when == hour:
                    await family.play(player, today, habit)
        for player in family.members:
            (own,) = await player.get("/v1/me/leagues")
        assert as_counted(own) == family.count("week", today, today)
        for period in ("day", "month"):
            await check(period, today, today)
        await check("day", today - DAY, today)

    for period, periods in (("day", DAYS), ("week", 9), ("month", 3)):
        day, steps = last, 0
        while day >= first:
            day = date.fromisoformat((await check(period, day, last))["previous"])
            steps += 1
        assert steps >= periods
    assert all(family.happened[habit] >= 3 for habit in HABITS.keys() - {"miss"}), family.happened
