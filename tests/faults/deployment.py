"""Nodes and their Redis as real processes, with a proxy on every path between them."""

import asyncio
import json
import os
import signal
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil
import redis.asyncio
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot

from tests.support.cluster import SLOTS, Cluster
from tests.support.disk import small_disk
from tests.support.proxy import Proxy
from tests.support.sentinels import Replicated
from tests.support.servers import Redis, Server, environment
from tests.support.waiting import eventually
from wordrace_server.settings import ServerSettings
from wordrace_server.store.keys import Keys
from wordrace_server.store.records import GAME

DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")
KEYS = Keys(ServerSettings.key_prefix)


def now_ms():
    """Redis runs on this machine, so this is the games' clock too."""
    return int(time.time() * 1000)


class Node(Server):
    """With a `defect`, it is the same server with that part of its store broken.

    `enter` begins its command, if it must see a small disk.
    """

    # Fault tests overlap with others, so `deployed` reads the logs of its own nodes.
    watched = False

    def __init__(self, folder, defect=None, enter=(), **settings):
        super().__init__(folder, **settings)
        self._enter = enter
        self._entry = ["tests.faults.broken_node", defect] if defect else ["wordrace_cli"]

    def start(self, wait=True):
        env = environment(self.folder, port=self.port, **self.settings)
        paths = str(Path(__file__).parents[2]), env.get("PYTHONPATH")
        env["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self._launch([*self._enter, sys.executable, "-m", *self._entry, "serve"], env)
        return self.wait_until_ready() if wait else self

    def solvers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    def owns(self, connection):
        sockets = psutil.Process(self.process.pid).net_connections()
        return any(socket.laddr.port == connection.caller_port for socket in sockets)


class Primary:
    """A Redis process, the proxy that nodes reach it by, and a direct line for the tests."""

    def __init__(self, server, proxy):
        self.proxy = proxy
        self.become(server)

    def become(self, server):
        """After a failover. Nodes reach a sentinel's primary without the proxy."""
        self.server = server
        self.direct = redis.asyncio.Redis.from_url(
            server.url, protocol=2, retry=Retry(NoBackoff(), 0), socket_timeout=None
        )

    async def errors(self, kind):
        """How often it has answered with this error."""
        return (await self.direct.info("errorstats")).get(f"errorstat_{kind}", {"count": 0})[
            "count"
        ]


class EmbeddedPrimary:
    """A direct line to the store inside a node, which has a new address after each start."""

    def __init__(self, stack, data_dir):
        self._stack, self._data_dir, self._lines = stack, data_dir, {}

    @property
    def direct(self):
        url = json.loads((self._data_dir / "server.json").read_text())["redis_url"]
        if url not in self._lines:
            self._lines[url] = redis.asyncio.Redis.from_url(url, protocol=2, socket_timeout=None)
            self._stack.push_async_callback(self._lines[url].aclose)
        return self._lines[url]


class Deployment:
    def __init__(self, primaries, nodes, front, slots):
        self.primaries = primaries
        #: Where the deployment has one: the `Disk` under Redis, and its `Replicated` sentinels.
        self.disk = self.replicated = None
        self.nodes = nodes
        self.front = front
        self.url = f"http://127.0.0.1:{front.port}"
        self._slots = slots
        #: From when to when Redis could take no write, so that no game could end.
        self.outages = []

    def primary_of(self, game):
        slot = key_slot(GAME.key(KEYS, game).encode())
        return next(primary for slots, primary in self._slots if slot in slots)

    async def stored(self, game):
        """Straight from Redis: a read through a node would advance the game."""
        raw = await self.primary_of(game).direct.get(GAME.key(KEYS, game))
        return GAME.decode(raw).game

    async def stored_when(self, game, condition, timeout=30):
        async def holds():
            return condition(stored := await self.stored(game)) and stored

        return await eventually(holds, timeout, what=f"game {game} in Redis")

    @contextmanager
    def outage(self):
        began = now_ms()
        yield
        self.outages.append((began, now_ms()))

    async def ready(self):
        await asyncio.gather(*(asyncio.to_thread(node.wait_until_ready) for node in self.nodes))


@contextmanager
def frozen(*processes):
    handles = [psutil.Process(process.pid) for process in processes]
    try:
        for handle in handles:
            handle.send_signal(signal.SIGSTOP)
        yield handles
    finally:
        for handle in handles:
            with suppress(psutil.NoSuchProcess):
                handle.send_signal(signal.SIGCONT)


async def start_primary(stack, server):
    """`server` is a `Redis` that may be running already."""
    stack.callback(lambda: server.process and server.kill())
    if server.process is None:
        await asyncio.to_thread(server.start)
    primary = Primary(server, await stack.enter_async_context(Proxy(server.port)))
    stack.push_async_callback(lambda: primary.direct.aclose())
    return primary


@asynccontextmanager
async def deployed(folder, nodes=2, store="one", defect=None, **settings):
    """No node may log a traceback, whatever is done to it.

    `store` is one Redis, one on a small `disk`, a `cluster`, or a primary that has `sentinels`.
    Or it is `embedded` in a single node, and then too it may be on a small disk: `embedded disk`.
    """
    async with AsyncExitStack() as stack:
        disk = replicated = None
        if store.endswith("disk"):
            disk = stack.enter_context(small_disk(folder / "disk", 400))
        if store.startswith("embedded"):
            data = disk.path if disk else folder
            (data / "kind").write_text("embedded")
            slots, nodes = [(range(SLOTS), EmbeddedPrimary(stack, data))], 1
            settings |= (
                {"data_dir": disk.inside, "enter": disk.enter} if disk else {"data_dir": data}
            )
        elif store == "sentinels":
            replicated = await asyncio.to_thread(stack.enter_context, Replicated(folder, *DURABLE))
            slots = [(range(SLOTS), await start_primary(stack, replicated.primary))]
            settings["redis_url"] = replicated.url
        else:
            if store == "cluster":
                slots = await _start_cluster(stack, folder)
            else:
                server = Redis(folder / "redis", *DURABLE, *(("--dir", disk.path) if disk else ()))
                slots = [(range(SLOTS), await start_primary(stack, server))]
            settings["redis_url"] = f"redis://127.0.0.1:{slots[0][1].proxy.port}"
        primaries = list(dict.fromkeys(primary for _, primary in slots))
        settings["cache_dir"] = folder / "cache"
        servers = [Node(folder / f"node{n}", defect, **settings) for n in range(nodes)]
        for node in servers:
            stack.callback(node.start(wait=False).kill)
        front = await stack.enter_async_context(Proxy(*(node.port for node in servers)))
        deployment = Deployment(primaries, servers, front, slots)
        deployment.disk, deployment.replicated = disk, replicated
        await deployment.ready()
        yield deployment
        for node in servers:
            assert "Traceback" not in node.log, node.log[node.log.find("Traceback") - 200 :][:4000]


async def _start_cluster(stack, folder):
    """Each primary announces its proxy's port, so that nodes are redirected through the proxies."""
    cluster = Cluster(folder, *DURABLE)
    stack.push_async_callback(asyncio.to_thread, cluster.stop)
    await asyncio.to_thread(cluster.start)
    by_port = {}
    for server in cluster.nodes:
        primary = await start_primary(stack, server)
        by_port[primary.proxy.port] = primary
        server.options += ("--cluster-announce-port", primary.proxy.port)
        await primary.direct.config_set("cluster-announce-port", primary.proxy.port)

    def announced():
        views = [sorted(cluster.run(server, "CLUSTER", "SLOTS")) for server in cluster.nodes]
        return all(owner[1] in by_port for view in views for _, _, owner in view) and views[0]

    ranges = await eventually(announced, what="the cluster to announce the proxies")
    return [(range(first, last + 1), by_port[owner[1]]) for first, last, owner in ranges]
