"""What a year of 1,000 games a day takes in a real Redis: `python -m tests.deploy.memory`.

One sample is played through a server. Its keys are then copied as often as retention keeps them.
"""

import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

import redis

from tests.deploy.playing import finish, racing
from tests.support.servers import Redis, Server
from wordrace_client import Client
from wordrace_server.settings import ServerSettings

GAMES_A_DAY = 1000
_KEPT = ServerSettings()
_GAMES, _PLAYERS = (int(GAMES_A_DAY * days) for days in (_KEPT.game_days, _KEPT.player_days))
_WORDS = ("slate", "moist", "trace", "brace")
_COPY = """
for i = 1, tonumber(ARGV[1]) do
  redis.call('COPY', KEYS[1], KEYS[1]:sub(1, -8) .. string.format('%07d', i))
end"""


async def duels_of_strangers(url, storage):
    async with racing(url) as (hers, his, clients):
        for word in _WORDS[:3]:
            await hers.guess(word)
            await his.guess(word)
        await finish(hers, his)
        for client in clients:
            await client.stats()
    return {"game": _GAMES, "history": _GAMES * 2, "player": _PLAYERS * 2, "tally": _PLAYERS * 2}


async def dailies_of_strangers(url, storage):
    await _play_dailies(url, 1)
    kept = dict.fromkeys(("player", "tally", "days"), _PLAYERS)
    return {"game": _GAMES, "history": _GAMES} | kept


async def dailies_of_regulars(url, storage):
    await _play_dailies(url, 365)
    storage.zremrangebyrank(storage.keys("*:history:*")[0], int(_KEPT.game_days), -1)
    return {"game": _GAMES} | dict.fromkeys(("history", "player", "tally", "days"), GAMES_A_DAY)


async def _play_dailies(url, days):
    async with Client(url, name="Ada") as ada:
        for number in range(1000, 1000 + days):
            game = await ada.create(mode="daily", number=number)
            for word in _WORDS:
                if game.my_turn:
                    await game.guess(word)
            await game.resign()
            await game.leave()
        await ada.stats()


async def measure(year, folder, share=1):
    """The count and bytes of each kind of key, and Redis's INFO, for this share of a year."""
    with ExitStack() as running:
        process = Redis(folder / "redis")
        server = Server(folder / "server", redis_url=process.url)
        for service in (process, server):
            running.callback(service.stop)
            service.start()
        storage = running.enter_context(redis.Redis.from_url(process.url, socket_timeout=100))
        counts = await year(server.url, storage)
        server.stop()
        samples = {kind: storage.keys(f"*:{kind}:*")[0] for kind in counts}
        kinds = {}
        for kind, count in counts.items():
            before = storage.info("memory")["used_memory"]
            storage.eval(_COPY, 1, samples[kind], int(count * share))
            kinds[kind] = int(count * share), storage.info("memory")["used_memory"] - before
        return kinds, storage.info()


if __name__ == "__main__":
    for year in (dailies_of_regulars, dailies_of_strangers, duels_of_strangers):
        with tempfile.TemporaryDirectory() as folder:
            kinds, info = asyncio.run(measure(year, Path(folder)))
        used, resident = info["used_memory"] >> 20, info["used_memory_rss"] >> 20
        print(f"{year.__name__}, Redis {info['redis_version']}: {used} MiB, {resident} resident")
        for kind, (count, size) in kinds.items():
            print(f"  {kind:8} {count:8,} x {size // count:7,} bytes")
