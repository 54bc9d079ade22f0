"""What a Redis URL says: where to connect, and how."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

#: The host and port of a Redis process, or None for the URL's own.
Address = tuple[str, int] | None

_SENTINEL_PORT = 26379


class RedisUrl:
    """redis-py's forms, and `redis+sentinel://HOST:PORT,HOST:PORT/SERVICE/DB`."""

    def __init__(self, url: str) -> None:
        """Raises `ValueError` or `TypeError` for a URL that cannot be used."""
        scheme, _, rest = url.partition("://")
        # A bare / ? or # cuts a password in two, and its halves pass for a host and a path.
        place, _, query = rest.partition("?")
        authority, _, path = place.partition("/")
        if "#" in url or "@" in query or ("@" in path and scheme != "unix"):
            raise ValueError("a password must be percent-encoded")
        self.sentinels: list[Address] = []
        self.service = ""
        if scheme.endswith("+sentinel"):
            login, at, hosts = authority.rpartition("@")
            service, _, database = path.partition("/")
            self.sentinels, self.service = [*map(_sentinel, hosts.split(","))], unquote(service)
            if not service:
                raise ValueError("the service has no name")
            url = f"{scheme.removesuffix('+sentinel')}://{login}{at}primary/{database}?{query}"
        self._options: dict[str, Any] = dict(parse_url(url))
        self._kind = self._options.pop("connection_class", Connection)
        self._sentinel_login = {
            name: self._options.pop(f"sentinel_{name}", None) for name in ("username", "password")
        }
        # With a `socket_timeout`, redis-py swallows task cancellation on Python 3.11.
        self._options |= {"protocol": 2, "socket_timeout": None, "retry": Retry(NoBackoff(), 0)}
        self.host: str = self._options.get("host", "localhost")
        self.database = int(self._options.get("db", 0))
        self.connection(None)

    def connection(self, address: Address, **changes: Any) -> AbstractConnection:
        kind, options = self._kind, self._options | changes
        if address:
            options["host"], options["port"] = address
            if options.pop("path", None):  # a Unix socket leads to only one node of a cluster
                kind = Connection
        connection: AbstractConnection = kind(**options)
        return connection

    def sentinel_connection(self, address: Address) -> AbstractConnection:
        return self.connection(address, db=0, **self._sentinel_login)


def _sentinel(place: str) -> Address:
    parts = urlsplit(f"//{place}")
    if not parts.hostname:
        raise ValueError("a sentinel has no host")
    return parts.hostname, parts.port or _SENTINEL_PORT
