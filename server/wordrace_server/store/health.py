"""What each Redis process says of itself, and what of that a host should know."""

from functools import partial

from msgspec import Struct

from wordrace_server.store.collections import pairs
from wordrace_server.store.commits import Store
from wordrace_server.store.redis.link import RedisDown
from wordrace_server.store.redis.permissions import refused_commands
from wordrace_server.store.redis.urls import Address

#: Above this share of `maxmemory`, what is left is kept for the games in progress.
NEARLY_FULL = 0.9
#: The embedded store's whole answer to `INFO`. Nothing else is taken for it.
EMBEDDED_INFO = b"server_name:wordrace-embedded\r\n"

_SETTINGS = "appendonly", "appendfsync", "save", "maxmemory", "maxmemory-policy"
_USE_AOF = "Set appendonly yes and appendfsync always."
_LOSSES = {
    "everysec": "can lose the last 2 seconds of play in a crash. Set appendfsync always.",
    "no": "can lose half a minute of play in a power cut. Set appendfsync always.",
    "snapshots": f"loses everything since its last snapshot in a crash. {_USE_AOF}",
    "no-append-only": f"has no append-only file, so it loses play in a crash. {_USE_AOF}",
    "none": f"saves nothing, and loses everything if it stops. {_USE_AOF}",
}


class RedisFacts(Struct, frozen=True, kw_only=True):
    """`kind` is redis, valkey, embedded or unknown.

    `durability` is always, everysec or no for an append-only file with that `appendfsync`, and
    append-only if that cannot be read. Without such a file it is snapshots or none, and
    no-append-only if it cannot be told which. `refuses` has those of INFO and CONFIG that are
    renamed or forbidden.
    """

    address: str | None = None
    kind: str
    version: str | None = None
    mode: str | None = None
    replicas: int = 0
    durability: str = "unknown"
    used_bytes: int | None = None
    max_bytes: int | None = None
    evicts: bool = False
    refuses: tuple[str, ...] = ()

    @property
    def problems(self) -> list[str]:
        found = {
            "does not allow INFO, so its memory cannot be watched. Allow +info.": (
                "INFO" in self.refuses
            ),
            "evicts keys when full. Set maxmemory-policy noeviction.": self.evicts,
            "is nearly full, so new games are refused. Raise maxmemory.": _nearly_full(
                self.used_bytes, self.max_bytes
            ),
            _LOSSES.get(self.durability): self.durability in _LOSSES,
        }
        return [f"{self._name} {problem}" for problem, holds in found.items() if holds]

    @property
    def unchecked(self) -> list[str]:
        """What could be wrong without showing in `problems`."""
        unknown = {
            "is version 7 or later": self.version is None,
            "has memory to spare": "INFO" in self.refuses,
            "never evicts keys": {"INFO", "CONFIG"} <= {*self.refuses},
            "puts each write on disk at once": self.durability in ("unknown", "append-only"),
        }
        because = f"It does not allow {' or '.join(self.refuses)}."
        return [
            f"Whether {self._name} {what}. {because}"
            for what, holds in unknown.items()
            if holds and self.refuses
        ]

    @property
    def _name(self) -> str:
        return f"Redis at {self.address}" if self.address else "Redis"


async def redis_facts(store: Store) -> list[RedisFacts]:
    return [await _facts(store, address) for address in store.shards.primaries]


async def storage_problems(store: Store) -> list[str]:
    """What keeps a server from working with this Redis at all."""
    prefix = store.keys.prefix
    embedded = (await _facts(store, store.shards.primaries[0])).kind == "embedded"
    if not embedded and (refused := await refused_commands(store.shards, store.keys.due(0))):
        rules = f"~{prefix}* &{prefix}* +@all -@dangerous +info"
        return [f"Redis does not allow {', '.join(refused)}. Give its user the rules {rules}"]
    try:
        await store.check_writable()
    except RedisDown as down:
        return [f"Redis refuses writes: {down.cause}"]
    return []


async def nearly_full(store: Store) -> bool:
    for address in store.shards.primaries:
        info = _fields(await store.shards.ask(address, "INFO", "memory"))
        if _nearly_full(int(info.get("used_memory", 0)), int(info.get("maxmemory", 0))):
            return True
    return False


async def _facts(store: Store, address: Address) -> RedisFacts:
    """A host may rename or forbid any of these commands, so each fact has two sources if it can."""
    ask = partial(store.shards.ask, address)
    if (reply := await ask("INFO")) == EMBEDDED_INFO:
        return RedisFacts(kind="embedded", durability="always")
    info, hello = _fields(reply), _map(await ask("HELLO"))
    config = _map(await ask("CONFIG", "GET", *_SETTINGS))
    most = int(info.get("maxmemory") or config.get("maxmemory") or 0)
    policy = info.get("maxmemory_policy") or config.get("maxmemory-policy")
    mode = info.get("redis_mode") or info.get("server_mode") or hello.get("mode")
    return RedisFacts(
        address=f"{address[0]}:{address[1]}" if address else None,
        kind=("valkey" if "valkey_version" in info else "redis")
        if info
        else hello.get("server", "unknown"),
        version=info.get("valkey_version") or info.get("redis_version") or hello.get("version"),
        mode="sentinel" if store.shards.url.sentinels else mode,
        replicas=int(info.get("connected_slaves", 0)),
        durability=_durability(info, config),
        used_bytes=int(info.get("used_memory", 0)) or None,
        max_bytes=most or None,
        evicts=bool(most) and policy != "noeviction",
        refuses=tuple(name for name, got in (("INFO", info), ("CONFIG", config)) if not got),
    )


def _durability(info: dict[str, str], config: dict[str, str]) -> str:
    append_only = info.get("aof_enabled") or config.get("appendonly")
    if append_only is None:
        return "unknown"
    if append_only in ("1", "yes"):
        return config.get("appendfsync", "append-only")
    if "save" not in config:
        return "no-append-only"
    return "snapshots" if config["save"] else "none"


def _nearly_full(used: int | None, most: int | None) -> bool:
    return bool(used and most and used > most * NEARLY_FULL)


def _fields(info: object) -> dict[str, str]:
    lines = info.decode(errors="replace").splitlines() if isinstance(info, bytes) else []
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _map(reply: object) -> dict[str, str]:
    """The texts in a reply of names and values. An error has none."""
    found = pairs(reply) if isinstance(reply, list) else []
    return {name.decode(): value.decode() for name, value in found if isinstance(value, bytes)}
