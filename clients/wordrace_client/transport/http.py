"""REST calls: typed answers, typed refusals, and repeats where they are safe."""

import asyncio
import ssl
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

import msgspec

from wordrace.protocol import Problem
from wordrace.refusals import Refusal, Unauthorized, Unavailable
from wordrace.text import printable
from wordrace_client.errors import BadLink, BadReply, Unreachable
from wordrace_client.transport import network
from wordrace_client.transport.backoff import Backoff
from wordrace_client.transport.keys import Keys

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

# A review is worked out on demand, and a proxy may be slow with a large dictionary.
_READ_TIMEOUTS = 3
# The workbook of a whole school is written before any of it is sent.
_WORKBOOK_TIMEOUTS = 30


def segment(id: str) -> str:
    """An id as one part of a path, whatever it holds."""
    if not id.strip("."):
        raise BadLink(f"{id!r} is not an id")
    return quote(id, safe="", errors="replace")


class Http:
    def __init__(
        self, server: str, token: str | None, patience: float | None, timeout: float, keys: Keys
    ) -> None:
        self.server = server
        self.token = token
        self.reached = False
        """Until the server has answered once, a failure to connect is a wrong address."""
        self._patience = patience
        self._timeout = timeout
        self._keys = keys
        self._pool: httpx.AsyncClient | None = None

    async def get(self, path: str, kind: type[T], **query: str | int | None) -> T:
        return await self.call("GET", path, kind, query=query)

    async def create(self, path: str, kind: type[T], body: msgspec.Struct | None = None) -> T:
        """A POST that makes one thing, however often it has to be sent."""
        with self._keys.of(self.token, path, body) as key:
            return await self.call("POST", path, kind, body, headers={"Idempotency-Key": key})

    async def call(
        self,
        method: str,
        path: str,
        kind: type[T],
        body: msgspec.Struct | None = None,
        *,
        query: Mapping[str, str | int | None] | None = None,
        repeatable: bool = True,
        headers: Mapping[str, str] | None = None,
    ) -> T:
        content = await self.fetch(method, path, body, query, repeatable, headers)
        try:
            return msgspec.json.decode(content, type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            problem = f"{self.server} does not answer like a Wordrace server: {error}"
            raise BadReply(printable(problem)) from None

    async def fetch(
        self,
        method: str,
        path: str,
        body: msgspec.Struct | None = None,
        query: Mapping[str, str | int | None] | None = None,
        repeatable: bool = True,
        headers: Mapping[str, str] | None = None,
    ) -> bytes:
        content = None if body is None else network.encode(body)
        given = {name: value for name, value in (query or {}).items() if value is not None}
        harmless: list[type[Exception]] = []
        if self.reached:
            harmless = [Unreachable, Unavailable] if repeatable else [Unreachable]
        once = partial(self._once, method, path, content, given, headers or {})
        creates = "Idempotency-Key" in (headers or ())
        return await Backoff(self._patience).retry(once, *harmless, creates=creates)

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await pool.aclose()

    async def _once(
        self,
        method: str,
        path: str,
        content: bytes | None,
        query: Mapping[str, str | int],
        more_headers: Mapping[str, str],
    ) -> bytes:
        """`Unreachable` means that nothing was sent, and `Unavailable` that something may be."""
        import httpx

        headers = dict(more_headers)
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if content is not None:
            headers["Content-Type"] = "application/json"
        seconds = self._timeout * (_WORKBOOK_TIMEOUTS if path.endswith(".xlsx") else _READ_TIMEOUTS)
        try:
            async with asyncio.timeout(None) as deadline:
                response = await self._open().request(
                    method,
                    self.server + path,
                    content=content,
                    params=query,
                    headers=headers,
                    timeout=httpx.Timeout(self._timeout, read=seconds),
                    extensions={"trace": partial(self._watch_socks, deadline)},
                )
            if response.status_code == 407:
                raise httpx.ProxyError("it wants a user name and password (HTTP 407)")
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, TimeoutError) as error:
            raise network.unreachable(self.server, error) from None
        except httpx.LocalProtocolError:
            raise Unauthorized("The token is malformed") from None
        except httpx.ReadTimeout:
            raise Unavailable(f"The server did not answer within {seconds:g} s") from None
        except httpx.RequestError:
            raise network.unanswered() from None
        if not response.is_success:
            raise self._refusal(response)
        self.reached = True
        return response.content

    async def _watch_socks(
        self, deadline: asyncio.Timeout, event: str, facts: dict[str, object]
    ) -> None:
        """httpx neither times the greeting of a SOCKS proxy, nor gives its failures one type."""
        import httpx

        step = event.removeprefix("socks.setup_socks5_connection.")
        if step == "started":
            deadline.reschedule(asyncio.get_running_loop().time() + self._timeout)
        elif step == "complete":
            deadline.reschedule(None)
        elif step == "failed" and isinstance(error := facts["exception"], Exception):
            raise httpx.ProxyError(str(error))

    def _refusal(self, response: "httpx.Response") -> Refusal | BadReply:
        try:
            problem = msgspec.json.decode(response.content, type=Problem)
        except (msgspec.DecodeError, UnicodeError):
            if response.status_code in (502, 503, 504):
                return Unavailable(f"The server is away (HTTP {response.status_code})")
            location = response.headers.get("location")
            return network.not_wordrace(self.server, response.status_code, location)
        return network.refusal(problem)

    def _open(self) -> "httpx.AsyncClient":
        import httpx

        if self._pool is None:
            secure, proxy = self.server.startswith("https"), network.proxy(self.server)
            self._pool = httpx.AsyncClient(
                # Loading the authorities is slow, so plain HTTP gets a context that trusts none.
                verify=network.tls() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                proxy=httpx.Proxy(proxy, ssl_context=network.proxy_tls(proxy)) if proxy else None,
                trust_env=False,
            )
        return self._pool
