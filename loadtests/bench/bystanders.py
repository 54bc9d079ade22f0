"""A crowd that waits for a quick match and never gets one, in processes that hold its sockets.

People of like ratings would be paired at once, so these are given ratings that are far apart.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from subprocess import PIPE

import msgspec
import uvloop

from loadtests.bench.clients import Client
from loadtests.bench.rig import Rig, for_each
from loadtests.processes import LOOPBACK, ROOT, Failure
from wordrace.protocol import Welcome
from wordrace_server.settings import ServerSettings
from wordrace_server.store.commits import Store
from wordrace_server.store.records import RATING, StoredRating

#: A newcomer's rating, 1500, is halfway between two of them.
_APART = 1000


class Bystanders:
    """One process for each node, because one might not be allowed so many sockets."""

    def __init__(self) -> None:
        self.processes: list[asyncio.subprocess.Process] = []

    async def queue(self, count: int) -> None:
        """Have so many wait, in all. It fails if any has been matched."""

        async def ask(process: asyncio.subprocess.Process) -> None:
            assert process.stdin
            assert process.stdout
            process.stdin.write(b"%d\n" % count)
            if not await process.stdout.readline():
                raise Failure("A process that held waiting players has stopped")

        await asyncio.gather(*map(ask, self.processes))


@asynccontextmanager
async def connected(rig: Rig, count: int) -> AsyncIterator[Bystanders]:
    crowd = Bystanders()
    try:
        for first, port in enumerate(rig.ports):
            arguments = map(str, (rig.redis_port, port, first, count, len(rig.ports)))
            command = sys.executable, "-m", __name__, *arguments
            process = asyncio.create_subprocess_exec(*command, cwd=ROOT, stdin=PIPE, stdout=PIPE)
            crowd.processes.append(await process)
        await crowd.queue(0)
        yield crowd
    finally:
        for each in crowd.processes:
            if each.returncode is None:
                each.kill()
            await each.wait()


class _Bystander(Client):
    id = ""
    matched = False

    async def greet(self) -> None:
        player = msgspec.json.decode(await self.call("hello", name="Waiter"), type=Welcome).player
        assert player
        self.id, self.listener = player.id, self._shown_a_game

    def _shown_a_game(self, text: bytes, is_reply: bool) -> None:
        self.matched = True


async def _hold(redis_port: int, port: int, first: int, count: int, step: int) -> None:
    """Connect, and then for each line of input have the players below that number queue."""
    store = Store(ServerSettings(redis_url=f"redis://{LOOPBACK}:{redis_port}"))
    loop = asyncio.get_running_loop()

    async def connect(number: int) -> _Bystander:
        _, client = await loop.create_connection(_Bystander, LOOPBACK, port)
        await client.opened
        await client.greet()
        rating = StoredRating(_APART * (-number // 2 if number % 2 else number // 2), 250)
        await store.write(lambda change: change.put(RATING, client.id, rating))
        return client

    with closing(store.shards):
        await store.clock.set()
        clients = await for_each(range(first, count, step), connect)
    queued = 0
    while line := await asyncio.to_thread(sys.stdin.readline):
        wanted = len(range(first, int(line), step))
        await for_each(clients[queued:wanted], lambda client: client.call("queue"))
        if any(client.matched for client in clients):
            raise Failure("A player was matched with a rating that is too far off")
        queued = wanted
        print(flush=True)


if __name__ == "__main__":
    uvloop.run(_hold(*map(int, sys.argv[1:])))
