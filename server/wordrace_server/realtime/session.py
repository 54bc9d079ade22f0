"""One socket's conversation: decode a command, call the service, send the one reply."""

import asyncio
import itertools
from contextlib import suppress
from typing import Any

from litestar import WebSocket

from wordrace import protocol
from wordrace.protocol import AboutMatch, AnyCommand, Close, Error, GameCommand, Ok
from wordrace.refusals import BadRequest, Refusal, Unauthorized, Unavailable
from wordrace_server.node import Node
from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.realtime.decoding import decode_command, find_ref
from wordrace_server.realtime.followed_games import FollowedGames
from wordrace_server.realtime.followed_matches import FollowedMatches
from wordrace_server.realtime.hub import Hub
from wordrace_server.realtime.line import line_of
from wordrace_server.realtime.outbox import Outbox
from wordrace_server.realtime.queue_place import QueuePlace
from wordrace_server.realtime.sign_ins import SignIns
from wordrace_server.services.caller import Caller

_serials = itertools.count()


class SocketSession:
    __slots__ = (
        *("_games", "_matches", "_node", "_place", "_serial", "_sign_ins", "_socket", "_turn"),
        *("caller", "greeted", "line", "outbox"),
    )

    def __init__(
        self,
        node: Node,
        hub: Hub,
        sign_ins: SignIns,
        socket: WebSocket[Any, Any, Any],
        address: str,
    ) -> None:
        self._node = node
        self._sign_ins = sign_ins
        self._socket = socket
        self._serial = next(_serials)
        self._turn = asyncio.Lock()
        self.caller = Caller(address)
        self.line = line_of(socket)
        self.outbox = Outbox(self.line, hub)
        self.outbox.on_vanished = self._start_afresh
        self._games = FollowedGames(node, self.outbox, self.caller)
        self._matches = FollowedMatches(node, self.outbox, self.caller, self._games)
        self._place = QueuePlace(node, self.outbox, self.caller, self._games, self._turn)
        self.greeted = False

    async def receive(self, text: str | None) -> None:
        ref = None
        async with self._turn:
            try:
                self._node.limits.socket_message(self._serial)
                command = decode_command(text)
                ref = command.ref
                await self._run(command)
            except Refusal as refusal:
                self.refuse(refusal, find_ref(text) if ref is None else ref)
            except Exception:
                log.exception("a command failed")
                self.refuse(
                    Unavailable("Something went wrong on the server", reason="server_fault"), ref
                )

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.outbox.message(Error(**refusal.fields, ref=ref))

    async def close(self, code: Close, reason: str) -> None:
        with suppress(OSError, RuntimeError):  # it has closed already
            await self.line.drained()
            await self._socket.close(code, reason)

    def end(self) -> None:
        self.greeted = False
        # A node that stops has sent nobody away. Its players are absent only once another node
        # finds them so, or a restart would use up their time while they had no server to reach.
        if not self.line.stopping:
            self.outbox.close()
        self._place.end()
        if player := self.caller.id:
            self._sign_ins.remove(player, self)

    def signed_out(self) -> None:
        self.end()
        self._node.background.start(self.close(Close.SIGNED_OUT, "signed out"))

    def _start_afresh(self) -> None:
        """A client that reconnects asks for all that it followed, and is told what is gone."""
        self._node.background.start(self.close(Close.RESTARTING, "something was lost"))

    async def _run(self, command: AnyCommand) -> None:
        node, caller, ref = self._node, self.caller, command.ref
        if type(command) is protocol.Hello:
            return await self._hello(command)
        if not self.greeted:
            raise Unauthorized("Send `hello` first", reason="hello_first")
        if type(command) is protocol.Ping:
            return self.outbox.message(protocol.Pong(ref=ref))
        if caller.signed_in:
            await node.limits.player_command(caller.signed_in.id)
        if isinstance(command, GameCommand):
            return await self._games.run(command)
        if isinstance(command, AboutMatch):
            return await self._matches.run(command)
        match command:
            case protocol.Create():
                self._games.make_room()
                caller.signed_in = await node.players.keep_alive(caller.player)
                live, _ = await node.create_game(caller, command.settings)
                return await self._games.show(live, ref)
            case protocol.Queue():
                caller.signed_in = await node.players.keep_alive(caller.player)
                await self._place.enter(command)
            case protocol.Unqueue():
                await self._place.leave()
            case protocol.Unwatch():
                self._games.unwatch(command.game)
        return self.outbox.message(Ok(ref=ref))

    async def _hello(self, hello: protocol.Hello) -> None:
        if self.greeted:
            raise BadRequest("This socket has already said `hello`", reason="hello_twice")
        if hello.token is not None and hello.name is not None:
            raise BadRequest("Send a `token` or a `name`, not both", reason="token_and_name")
        caller, token, games = Caller(self.caller.address), None, []
        if hello.token is not None:
            await self._node.players.authenticate(caller, hello.token)
            games = await self._node.open_games.unfinished(caller.player.id)
        elif hello.name is not None:
            request = protocol.NewPlayer(hello.name, hello.bot, hello.access_code)
            token = (await self._node.players.register(caller, request)).token
        self.caller.signed_in, self.caller.token = caller.signed_in, caller.token
        self.outbox.player, self.greeted = caller.id, True
        if caller.signed_in:
            await self._sign_ins.add(caller.signed_in.id, self)
        player = caller.signed_in.public if caller.signed_in else None
        self.outbox.message(protocol.Welcome(player, games, token, ref=hello.ref))
