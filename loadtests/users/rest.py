"""One client's REST requests, over a kept connection to each node."""

from collections.abc import Callable
from http.client import HTTPException
from typing import TypeVar

import msgspec
from geventhttpclient import URL, HTTPClient

from loadtests.users.boards import Fault

T = TypeVar("T")


class Identity(msgspec.Struct):
    id: str
    token: str


class Rest:
    def __init__(self, next_host: Callable[[], str], patience: float) -> None:
        self.me: Identity | None = None
        self._next_host = next_host
        self._patience = patience
        self._connections: dict[str, HTTPClient] = {}

    def sign_up(self, name: str) -> Identity:
        self.me = self.ask("/v1/players", Identity, {"name": name})
        return self.me

    def ask(self, path: str, answer: type[T], body: object = None) -> T:
        try:
            return msgspec.json.decode(self.fetch(path, body), type=answer)
        except msgspec.DecodeError as error:
            raise Fault(f"the answer cannot be read: {error}") from None

    def fetch(self, path: str, body: object = None) -> bytes:
        """With a body it is a POST."""
        host = self._next_host()
        if host not in self._connections:
            self._connections[host] = HTTPClient.from_url(
                host, connection_timeout=self._patience, network_timeout=self._patience
            )
        headers = {"Authorization": f"Bearer {self.me.token}"} if self.me else {}
        method, content = ("GET", b"") if body is None else ("POST", msgspec.json.encode(body))
        try:
            request = self._connections[host].request
            with request(method, URL(host + path).request_uri, content, headers) as response:
                text = response.read()
                if response.status_code >= 300:
                    raise Fault(f"HTTP {response.status_code}")
        except (OSError, HTTPException) as error:
            raise Fault(f"the request failed: {error}") from None
        return bytes(text)

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()
