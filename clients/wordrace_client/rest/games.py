"""Games over REST: each call answers with a view, and nothing is followed."""

from typing import Any

import msgspec

from wordrace import protocol as p
from wordrace.protocol.to_server import GAME_COMMANDS
from wordrace.refusals import BadRequest
from wordrace.rules import Options
from wordrace_client.transport.http import Http, segment


class RestGames:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def send(self, command: p.GameCommand) -> p.View:
        """Any of the protocol's `GAME_COMMANDS`. Its class names the route and the body."""
        if not isinstance(command, GAME_COMMANDS):
            raise BadRequest(f"{type(command).__name__} needs a socket")
        body = None
        if kind := command.body:
            body = kind(**{name: getattr(command, name) for name in kind.__struct_fields__})
        rowless = isinstance(command, p.Guess) and command.row is None
        path = f"/v1/games/{segment(command.game)}/{command.route}"
        if not command.repeatable:
            return await self._http.create(path, p.View, body)
        return await self._call("POST", path, body, not rowless)

    async def create(self, **settings: Any) -> p.View:
        return await self._http.create("/v1/games", p.View, Options(**settings))

    async def view(self, game: str) -> p.View:
        """Lists every player, even of a big race."""
        return await self._call("GET", f"/v1/games/{segment(game)}")

    async def play_challenge(self, challenge: str, *, name: str | None = None) -> p.View:
        path = f"/v1/challenges/{segment(challenge)}/play"
        return await self._call("POST", path, p.NameHere(name))

    async def guess(self, game: str, word: str, row: int | None = None) -> p.View:
        """Only a guess with its `row` is sent again after a lost reply."""
        return await self.send(p.Guess(game, word, row))

    async def join(self, game: str) -> p.View:
        return await self.send(p.Join(game))

    async def ready(self, game: str) -> p.View:
        return await self.send(p.Ready(game))

    async def start(self, game: str) -> p.View:
        return await self.send(p.Start(game))

    async def resign(self, game: str) -> p.View:
        return await self.send(p.Resign(game))

    async def rematch(self, game: str) -> p.View:
        return await self.send(p.Rematch(game))

    async def kick(self, game: str, player: str) -> p.View:
        return await self.send(p.Kick(game, player))

    async def readmit(self, game: str, player: str) -> p.View:
        return await self.send(p.Readmit(game, player))

    async def add_bot(self, game: str, bot: str) -> p.View:
        return await self.send(p.AddBot(game, bot))

    async def _call(
        self, method: str, path: str, body: msgspec.Struct | None = None, repeatable: bool = True
    ) -> p.View:
        return await self._http.call(method, path, p.View, body, repeatable=repeatable)
