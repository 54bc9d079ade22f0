"""Solo games over REST."""

from typing import Any, TypeVar

import msgspec
from geventhttpclient import URL, HTTPClient

from loadtests.users.boards import Fault
from loadtests.users.player import Player
from wordrace.protocol import View

T = TypeVar("T")


class _Identity(msgspec.Struct):
    id: str
    token: str


class SoloPlayer(Player):
    """Each request goes to the next node, as behind a proxy without sticky routing."""

    weight = 4
    protocol = "REST"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._me: _Identity | None = None
        self._connections: dict[str, HTTPClient] = {}

    def play_game(self) -> None:
        if self._me is None:
            with self.step("new player"):
                self._me = self._ask("/v1/players", _Identity, {"name": "Soloist"})
        board = self.new_board(self._me.id)
        with self.step("create"):
            game = self._ask("/v1/games", View, {}).id
        while board.open:
            self.think()
            word = board.next_word()
            with self.step("guess to reply"):
                body = {"word": word, "row": len(board.words) + 1}
                board.accept(word, self._ask(f"/v1/games/{game}/guesses", View, body))
        with self.step("final view"):
            board.check_final(self._ask(f"/v1/games/{game}", View))

    def on_stop(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def _ask(self, path: str, answer: type[T], body: object = None) -> T:
        host, patience = self.next_host(), self.options.patience
        if host not in self._connections:
            self._connections[host] = HTTPClient.from_url(
                host, connection_timeout=patience, network_timeout=patience
            )
        headers = {"Authorization": f"Bearer {self._me.token}"} if self._me else {}
        method, content = ("GET", b"") if body is None else ("POST", msgspec.json.encode(body))
        try:
            request = self._connections[host].request
            with request(method, URL(host + path).request_uri, content, headers) as response:
                text = response.read()
                if response.status_code >= 300:
                    raise Fault(f"HTTP {response.status_code}")
            return msgspec.json.decode(text, type=answer)
        except (OSError, msgspec.DecodeError) as error:
            raise Fault(f"the request failed: {error}") from None
