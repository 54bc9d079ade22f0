"""One socket's conversation: decode a command, call the service, send the one reply."""

import asyncio
import itertools
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from litestar import WebSocket

from wordrace import protocol
from wordrace.protocol import Close, Command, Error, GameCommand, MatchCommand, Ok
from wordrace.refusals import BadRequest, Refusal, Unauthorized, Unavailable
from wordrace_server.node import Node
from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.process.turn import Turn
from wordrace_server.realtime.decoding import decode_command, find_ref
from wordrace_server.realtime.following import Following
from wordrace_server.realtime.line import line_of
from wordrace_server.realtime.outbox import Outbox
from wordrace_server.realtime.post import Post
from wordrace_server.realtime.queue_place import QueuePlace
from wordrace_server.realtime.sign_ins import SignIns
from wordrace_server.services.caller import Caller, vouched_in

_serials = itertools.count()


HELLO_SECONDS = 5


class SocketSession:
    __slots__ = (
        *("_following", "_node", "_place", "_post", "_serial", "_sign_ins", "_socket"),
        *("_turn", "caller", "greeted", "line", "outbox"),
    )

    def __init__(
        self, node: Node, sign_ins: SignIns, socket: WebSocket[Any, Any, Any], address: str
    ) -> None:
        self._node = node
        self._sign_ins = sign_ins
        self._socket = socket
        self._serial = next(_serials)
        self._turn = Turn()
        self.caller = Caller(address)
        self.line = line_of(socket)
        self.outbox = Outbox(self.line)
        self.outbox.on_vanished = self._start_afresh
        self._following = Following(node, self.outbox, self.caller)
        self._place = QueuePlace(node, self.outbox, self.caller, self._following, self._turn)
        self._post: Post | None = None
        self.greeted = False

    async def converse(self) -> None:
        """Answer each message in turn, until the socket closes or its player is signed out."""
        line, outbox, limits = self.line, self.outbox, self._node.limits
        hello_due, welcomed = asyncio.get_running_loop().time() + HELLO_SECONDS, False
        while True:
            event = await (line.next_event() if welcomed else self._before_hello(hello_due))
            if event["type"] != "websocket.receive" or (welcomed and not self.greeted):
                return
            command, (waiting, finish) = None, self._turn.take()
            try:
                if waiting:
                    await waiting
                if counting := limits.command(outbox.player, self._serial):
                    await counting
                command = decode_command(event["text"])
                await self._run(command)
            except Refusal as refusal:
                self.refuse(refusal, command.ref if command else find_ref(event["text"]))
            except Exception:
                log.exception("a command failed")
                fault = Unavailable("Something went wrong on the server", reason="server_fault")
                self.refuse(fault, command.ref if command else None)
            finally:
                finish()
            welcomed = welcomed or self.greeted
            if welcomed and line.congested:
                await line.drained()

    async def _before_hello(self, deadline: float) -> Any:
        try:
            async with asyncio.timeout_at(deadline):
                await self.line.drained()
                return await self.line.next_event()
        except TimeoutError:
            await self.close(Close.NO_HELLO, "no hello")
            return {"type": "websocket.disconnect"}

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self._node.limits.note(refusal)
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
        if self._post:
            self._post.end()
        if player := self.caller.id:
            self._sign_ins.remove(player, self)

    def signed_out(self) -> None:
        self.end()
        self._node.background.start(self.close(Close.SIGNED_OUT, "signed out"))

    def _start_afresh(self) -> None:
        """A client that reconnects asks for all that it followed, and is told what is gone."""
        self._node.background.start(self.close(Close.RESTARTING, "something was lost"))

    def _run(self, command: Command) -> Awaitable[None]:
        if type(command) is protocol.Hello:
            return self._hello(command)
        if not self.greeted:
            raise Unauthorized("Send `hello` first", reason="hello_first")
        self.caller.key = getattr(command, "key", None)
        if type(command) is protocol.Rematch:
            return self._following.rematch(command)
        if isinstance(command, GameCommand):
            return self._following.game(command)
        if isinstance(command, MatchCommand):
            return self._following.match(command)
        return self._other(command)

    async def _other(self, command: Command) -> None:
        """The commands that are not answered by the game or the match that they name."""
        node, caller, following, ref = self._node, self.caller, self._following, command.ref
        match command:
            case protocol.Ping():
                return self.outbox.message(protocol.Pong(ref=ref))
            case protocol.Create():
                following.make_room()
                caller.signed_in = await node.players.keep_alive(caller.player)
                live, _ = await node.create_game(caller, command.settings)
                return await following.own_game(live, ref)
            case protocol.CreateMatch():
                following.make_room()
                match = await node.matches.create(caller, command.match)
                return await following.match(protocol.WatchMatch(match.id, ref=ref))
            case protocol.Queue():
                caller.signed_in = await node.players.keep_alive(caller.player)
                await self._place.enter(command)
            case protocol.Serve():
                caller.signed_in = await node.players.keep_alive(caller.player)
                self._post = self._post or Post(node, caller, following, self._turn)
                await self._post.serve(command)
            case protocol.Unqueue():
                await self._place.leave()
            case protocol.Unwatch():
                following.unwatch_game(command.game)
            case protocol.UnwatchMatch():
                following.unwatch_match(command.match)
        return self.outbox.message(Ok(ref=ref))

    async def _hello(self, hello: protocol.Hello) -> None:
        if self.greeted:
            raise BadRequest("This socket has already said `hello`", reason="hello_twice")
        if hello.token is not None and hello.name is not None:
            raise BadRequest("Send a `token` or a `name`, not both", reason="token_and_name")
        vouched = None if hello.stranger else vouched_in(self._socket.scope)
        caller, token = Caller(self.caller.address, key=hello.key, vouched=vouched), None
        if hello.name is None:
            await self._node.entrance.admit(caller, hello.token)
        else:
            request = protocol.NewPlayer(hello.name, hello.bot, hello.access_code)
            token = (await self._node.entrance.register(caller, request)).token
        known = caller.signed_in if vouched or token is None else None
        games = await self._node.open_games.unfinished(known.id) if known else []
        self.caller.signed_in, self.caller.token = caller.signed_in, caller.token
        self.outbox.player, self.greeted = caller.id, True
        if caller.signed_in:
            await self._sign_ins.add(caller.signed_in.id, self)
        player = caller.signed_in.public if caller.signed_in else None
        self.outbox.message(protocol.Welcome(player, games, token, ref=hello.ref))
