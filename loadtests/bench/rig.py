"""One kind of server under test: its processes, its sockets and its meters."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import httpx
import redis

from loadtests.bench.clients import DIALECTS, Client
from loadtests.processes import LOOPBACK, Failure
from loadtests.servers import WORDRACE, Servers

T = TypeVar("T")
U = TypeVar("U")

#: A node is at rest once it uses less than this share of a core.
_AT_REST = 0.15
_SETTLE_TRIES = 200


class Usage(NamedTuple):
    """Seconds: on the wall clock, and of each party's CPU."""

    wall: float
    nodes: float
    redis: float
    generator: float


class Rig(Servers):
    def __init__(self, kind: str = "wordrace", program: Sequence[str] = WORDRACE) -> None:
        super().__init__(program)
        self.kind = kind
        self.clients: list[Client] = []
        self.http = httpx.AsyncClient(trust_env=False, timeout=60)

    def start(self, stack: ExitStack, fsync: str, nodes: int = 2, **settings: object) -> Self:
        stack.enter_context(self)
        if DIALECTS[self.kind].plays:
            self.start_redis(fsync)
        self.start_nodes(self.kind, nodes, settings)
        self.watch_over()
        return self

    def start_on(self, store: str, stack: ExitStack, fsync: str) -> Self:
        """Two nodes on Redis, or the one that the embedded store allows."""
        if store == "redis":
            return self.start(stack, fsync)
        stack.enter_context(self)
        self.start_nodes(count=1, settings={"data_dir": embedded_folder(self.folder / "data")})
        self.watch_over()
        return self

    def watch_over(self) -> None:
        """At the end, close the sockets, and fail the scenario if a server had a fault."""
        self.callback(self.check)
        self.callback(self.disconnect)

    async def connect(
        self, number: int, sign_up: bool = True, dialect: Callable[[], Client] | None = None
    ) -> Client:
        """Neighbouring numbers go to different nodes."""
        node = number % len(self.ports)
        loop = asyncio.get_running_loop()
        dialect = dialect or DIALECTS[self.kind]
        _, client = await loop.create_connection(dialect, LOOPBACK, self.ports[node])
        self.clients.append(client)
        await client.opened
        await (client.sign_up(self.http, self.urls[node]) if sign_up else client.call("hello"))
        return client

    async def request(
        self, method: str, path: str, token: str | None = None, body: object = None
    ) -> httpx.Response:
        """To the first node's /v1/. Raises `Failure` if it is refused."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.urls[0]}/v1/{path}"
        reply = await self.http.request(method, url, json=body, headers=headers, timeout=300)
        if not reply.is_success:
            raise Failure(f"{method} {path} was refused: {reply.text[:300]}")
        return reply

    def disconnect(self) -> None:
        while self.clients:
            self.clients.pop().close()

    def meter(self) -> Callable[[], Usage]:
        """Returns a function that says what has been used since this call."""
        before = self._usage()
        return lambda: Usage(*(now - then for now, then in zip(self._usage(), before, strict=True)))

    async def settle(self) -> None:
        """Wait until the nodes have done what earlier commands left for the background."""
        for _ in range(_SETTLE_TRIES):
            meter = self.meter()
            await asyncio.sleep(0.1)
            if (used := meter()).nodes < _AT_REST * used.wall * len(self.nodes):
                return

    def store(self) -> redis.Redis:
        return redis.Redis(LOOPBACK, self.redis_port)

    def redis_bytes(self) -> int:
        """Without the buffers of its clients and its append-only file, which come and go."""
        with self.store() as store:
            memory: Any = store.info("memory")
        return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])

    def _usage(self) -> Usage:
        nodes = sum(node.cpu_seconds() for node in self.nodes)
        stored = self.redis.cpu_seconds() if self.redis else 0
        return Usage(time.perf_counter(), nodes, stored, time.process_time())


def embedded_folder(path: Path) -> Path:
    """A data folder that is kept by the embedded store, even where there is a Redis."""
    path.mkdir()
    (path / "kind").write_text("embedded")
    return path


async def for_each(
    items: Iterable[T], work: Callable[[T], Awaitable[U]], at_once: int = 64
) -> list[U]:
    results: dict[int, U] = {}
    remaining = enumerate(items)

    async def worker() -> None:
        for index, item in remaining:
            results[index] = await work(item)

    await asyncio.gather(*(worker() for _ in range(at_once)))
    return [results[index] for index in range(len(results))]
