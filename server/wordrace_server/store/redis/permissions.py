"""Finds out, before any player depends on it, what Redis's ACL would refuse."""

from hiredis import ReplyError

from wordrace_server.store.redis.shards import Shards

#: Every command that the server sends. `K` stands for a key or a channel.
NEEDED = (
    *("GET K", "GETRANGE K 0 0", "SET K 0", "SETRANGE K 0 0", "INCRBY K 0", "DEL K", "EXISTS K"),
    *("PEXPIREAT K 0", "PEXPIRETIME K", "PERSIST K", "HGET K 0", "HGETALL K", "HSET K 0 0"),
    *("HDEL K 0", "HEXISTS K 0", "HKEYS K", "HLEN K", "PEXPIRE K 0"),
    *("HMGET K 0", "ZINCRBY K 0 0", "ZMSCORE K 0", "ZCOUNT K 0 0"),
    *("ZADD K 0 0", "ZCARD K", "ZREM K 0", "ZRANGE K 0 0", "ZRANGEBYSCORE K 0 0"),
    *("ZREVRANGEBYLEX K + -", "ZREMRANGEBYLEX K - +", "ZREMRANGEBYSCORE K 0 0"),
    *("SPUBLISH K 0", "SSUBSCRIBE K", "SUNSUBSCRIBE K", "EVALSHA 0 0", "SCAN 0", "TIME", "PING"),
)
_MAY = "return redis.acl_check_cmd(unpack(ARGV)) and 1 or 0"


async def refused_commands(shards: Shards, key: str) -> list[str]:
    """Those that some primary does not allow on `key`."""
    refused = {}
    for address in shards.primaries:
        for name, *rest in map(str.split, NEEDED):
            args = [key if arg == "K" else arg for arg in rest]
            reply = await shards.ask(address, "EVAL", _MAY, 0, name, *args)
            if isinstance(reply, ReplyError) and str(reply).startswith("NOPERM"):
                return ["EVAL"]
            if reply == 0:
                refused[name] = True
    return list(refused)
