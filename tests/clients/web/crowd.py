"""A full league with long names and two months of dailies, written straight into the store."""

import datetime
import random
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from wordrace.rules.days import puzzle_number
from wordrace_client import Client
from wordrace_server.services.codes import new_code
from wordrace_server.services.results.ratings import relist
from wordrace_server.settings import ServerSettings
from wordrace_server.store import records as r
from wordrace_server.store.commits import Store

NAMES = [
    "WWWWWWWWWWWWWWWWWWWWW",
    "Wolfeschlegelsteinhau",
    "Maria de los Ángeles ",
    "עמנואל בן אברהם ",
]


class Crowd(NamedTuple):
    """`last` owns the league, and is last in every table. Nobody has played today."""

    url: str
    league: str
    today: datetime.date
    last: Client


async def gather(last, redis):
    league, today = await last.create_league("W" * 40), (await last.info()).today.date
    number, draw = puzzle_number(today), random.Random(3)
    ids = [new_code(12) for _ in range(199)]

    def day(guesses):
        rows = (("crane", 0),) * min(guesses, 6)
        return r.StoredDay(on_time=True, status="solved" if guesses < 7 else "failed", rows=rows)

    store = Store(ServerSettings(**redis))
    with closing(store.shards):
        await store.clock.set()
        model = await store.read(r.PLAYER, last.player_id)
        for index, id in enumerate([*ids, last.player_id]):

            async def play(change, index=index, id=id):
                if id in ids:
                    change.put(
                        r.PLAYER, id, replace(model, id=id, name=f"{NAMES[index % 4]}{index}")
                    )
                    for ago in [1, *draw.sample(range(2, 63), 50)]:
                        guesses = 1 if (index, ago) == (0, 1) else draw.randint(2, 7)
                        r.DAYS.set(change, id, number - ago, day(guesses))

            async def rate(change, index=index, id=id):
                rating = r.StoredRating(1900 - index, 100, 30 if id in ids else 2)
                change.put(r.RATING, id, rating)
                relist(change, id, False, rating)

            async def post(change, index=index, id=id):
                r.DAY_BOARD.add(change, f"{number - 1}-people", id, 3 * 10**11 + index * 30_000)

            for write in (play, rate, post):
                await store.update(write)

        async def join(change):
            stored = await change.read(r.LEAGUE, league.id)
            full = replace(stored.league, members=(last.player_id, *ids))
            change.put(r.LEAGUE, league.id, replace(stored, league=full))

        await store.update(join)
    return Crowd(last.server, league.id, today, last)
