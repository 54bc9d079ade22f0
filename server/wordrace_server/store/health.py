"""What each Redis process says of itself, and what of that a host should know."""

from msgspec import Struct

from wordrace_server.store.commits import Store
from wordrace_server.store.redis.link import RedisDown
from wordrace_server.store.redis.permissions import refused_commands
from wordrace_server.store.redis.urls import Address

#: Above this share of `maxmemory`, what is left is kept for the games in progress.
NEARLY_FULL = 0.9


class RedisFacts(Struct, frozen=True, kw_only=True):
    """`kind` is redis, valkey or embedded, and unknown if `INFO` is not allowed.

    `durability` is always, everysec or no for an append-only file with that `appendfsync`, and
    append-only if that cannot be read. Without such a file it is snapshots, or none.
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

    @property
    def problems(self) -> list[str]:
        name = f"Redis at {self.address}" if self.address else "Redis"
        found = {
            f"{name} does not allow INFO, so its memory cannot be watched. Allow +info.": (
                self.kind == "unknown"
            ),
            f"{name} evicts keys when full. Set maxmemory-policy noeviction.": self.evicts,
            f"{name} is nearly full, so new games are refused. Raise maxmemory.": _nearly_full(
                self.used_bytes, self.max_bytes
            ),
            f"{name} saves nothing, and loses everything if it stops. Set appendonly yes.": (
                self.durability == "none"
            ),
        }
        return [problem for problem, holds in found.items() if holds]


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
    place = f"{address[0]}:{address[1]}" if address else None
    if not (info := _fields(reply := await store.shards.ask(address, "INFO"))):
        if "unknown command" in str(reply):  # fakeredis
            return RedisFacts(kind="embedded", durability="snapshots")
        return RedisFacts(address=place, kind="unknown")
    append_only = info.get("aof_enabled") == "1"
    setting = await store.shards.ask(
        address, "CONFIG", "GET", "appendfsync" if append_only else "save"
    )
    if not isinstance(setting, list) or not setting:  # hosted services forbid CONFIG
        durability = "append-only" if append_only else "unknown"
    else:
        durability = setting[1].decode() if append_only else "snapshots" if setting[1] else "none"
    most = int(info.get("maxmemory", 0))
    return RedisFacts(
        address=place,
        kind="valkey" if "valkey_version" in info else "redis",
        version=info.get("valkey_version") or info.get("redis_version"),
        mode="sentinel"
        if store.shards.url.sentinels
        else info.get("redis_mode") or info.get("server_mode"),
        replicas=int(info.get("connected_slaves", 0)),
        durability=durability,
        used_bytes=int(info.get("used_memory", 0)),
        max_bytes=most or None,
        evicts=bool(most) and info.get("maxmemory_policy") != "noeviction",
    )


def _nearly_full(used: int | None, most: int | None) -> bool:
    return bool(used and most and used > most * NEARLY_FULL)


def _fields(info: object) -> dict[str, str]:
    lines = info.decode(errors="replace").splitlines() if isinstance(info, bytes) else []
    return dict(line.split(":", 1) for line in lines if ":" in line)
