"""One socket's conversation: decode a command, call the service, send the one reply."""

import asyncio
import itertools
from contextlib import suppress
from typing import Any

from litestar import WebSocket

from wordrace import protocol
from wordrace.protocol import Close, Command, Error, GameCommand, Ok
from wordrace.refusals import BadRequest, Refusal, Unauthorized, Unavailable
from wordrace_server.decoding import decode_command, find_ref
from wordrace_server.node import Node
from wordrace_server.process import metrics
from wordrace_server.process.logs import log
from wordrace_server.realtime.outbox import Outbox, Subscription
from wordrace_server.realtime.protocol import SocketProtocol
from wordrace_server.realtime.sign_ins import SignIns
from wordrace_server.services.codes import read_code
from wordrace_server.services.context import Caller
from wordrace_server.services.games.live_game import Room

#: A client that never unwatches follows no more finished games than this.
_FINISHED_KEPT = 32
_serials = itertools.count()


class Session:
    __slots__ = ("_node", "_serial", "_sign_ins", "_socket", "_turn", "caller", "greeted", "outbox")

    def __init__(
        self, node: Node, sign_ins: SignIns, socket: WebSocket[Any, Any, Any], address: str
    ) -> None:
        self._node = node
        self._sign_ins = sign_ins
        self._socket = socket
        self._serial = next(_serials)
        # A match is announced between commands, never during one.
        self._turn = asyncio.Lock()
        self.caller = Caller(address)
        self.outbox = Outbox(SocketProtocol.of(socket.scope), node.hub, self._ask_again)
        self.greeted = False

    async def receive(self, text: str | None) -> None:
        ref = None
        async with self._turn:
            try:
                self._node.context.limits.socket_message(self._serial)
                command = decode_command(text)
                ref = command.ref
                await self._run(command)
            except Refusal as refusal:
                self.refuse(refusal, find_ref(text) if ref is None else ref)
            except Exception:
                log.exception("a command failed")
                self.refuse(Unavailable("Something went wrong on the server"), ref)

    def refuse(self, refusal: Refusal, ref: int | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.outbox.message(
            Error(
                refusal.code,
                refusal.detail,
                refusal.retry_after,
                refusal.reason,
                refusal.params,
                ref=ref,
            )
        )

    async def close(self, code: Close, reason: str) -> None:
        with suppress(OSError, RuntimeError):  # it has closed already
            await self._socket.close(code, reason)

    def end(self) -> None:
        self.greeted = False
        self.outbox.close()
        self._node.quick_match.forget(self)
        if player := self.caller.id:
            self._sign_ins.remove(player, self)

    def signed_out(self) -> None:
        self.end()
        self._node.context.background.start(self.close(Close.SIGNED_OUT, "signed out"))

    def matched(self, game: str) -> None:
        async def announce() -> None:
            async with self._turn:
                if self.greeted:
                    await self._answer(self._node.rooms.get(game), protocol.Watch(game), True)

        background = self._node.context.background
        background.start(background.persist(announce))

    def offered(self, bot: str) -> None:
        self.outbox.message(protocol.Offer(bot))

    def _ask_again(self, subscription: Subscription) -> None:
        """A watcher may have finished the same puzzle since they began to watch."""
        room = subscription.room

        async def ask() -> None:
            if await self._node.spoilers.knows_word(self.caller.id, room.game):
                subscription.knows_word = True
                self.outbox.view(room, None)

        if room.game.shared_word:
            self._node.context.background.start(ask())

    async def _run(self, command: Command) -> None:
        node, caller, ref = self._node, self.caller, command.ref
        if type(command) is protocol.Hello:
            return await self._hello(command)
        if not self.greeted:
            raise Unauthorized("Send `hello` first")
        if type(command) is protocol.Ping:
            return self.outbox.message(protocol.Pong(ref=ref))
        if caller.signed_in:
            await node.context.limits.player_command(caller.signed_in.id)
        if isinstance(command, GameCommand):
            followed = self.outbox.games.get(command.game)
            room = followed.room if followed else await node.games.find(caller, command.game)
            return await self._answer(room, command)
        match command:
            case protocol.Create():
                self._make_room()
                caller.signed_in = await node.players.keep_alive(caller.player)
                room, _ = await node.create_game(caller, command.settings)
                return await self._answer(room, protocol.Watch(room.id, ref=ref), True)
            case protocol.Queue():
                caller.signed_in = await node.players.keep_alive(caller.player)
                await node.quick_match.enter(caller, self, command)
            case protocol.Unqueue():
                await node.quick_match.leave(self)
            case protocol.Unwatch():
                self.outbox.drop(read_code(command.game) or "")
        return self.outbox.message(Ok(ref=ref))

    async def _answer(self, room: Room, command: GameCommand, known: bool = False) -> None:
        """Follow the game, carry out the command, and reply with the view."""
        node, outbox = self._node, self.outbox
        followed = room.id in outbox.games
        if type(command) is protocol.Rematch:
            following = await node.games.act(self.caller, room, command, followed)
            return await self._answer(following, protocol.Watch(room.id, ref=command.ref), True)
        outbox.held = room
        try:
            if not followed:
                self._make_room(refusing=not known)
                await outbox.follow(room)
            await node.games.act(self.caller, room, command, known or followed)
            if room.game.shared_word and (subscription := outbox.games.get(room.id)):
                subscription.knows_word = await node.spoilers.knows_word(self.caller.id, room.game)
            outbox.view(room, command.ref)
        except BaseException:
            if not followed:
                outbox.drop(room.id)
            raise
        finally:
            outbox.held = None
            outbox.release()

    def _make_room(self, refusing: bool = True) -> None:
        """Drop the oldest finished games. A game that already exists for the player is let in."""
        rooms = [subscription.room for subscription in self.outbox.games.values()]
        over = [room for room in rooms if room.value is None or room.value.game.over]
        for room in over[:-_FINISHED_KEPT]:
            self.outbox.drop(room.id)
        if refusing:
            self._node.context.limits.watched_games(len(rooms) - len(over))

    async def _hello(self, hello: protocol.Hello) -> None:
        if self.greeted:
            raise BadRequest("This socket has already said `hello`")
        if hello.token is not None and hello.name is not None:
            raise BadRequest("Send a `token` or a `name`, not both")
        caller, token, games = Caller(self.caller.address), None, []
        if hello.token is not None:
            await self._node.players.authenticate(caller, hello.token)
            games = await self._node.open_games.unfinished(caller.player.id)
        elif hello.name is not None:
            request = protocol.NewPlayer(hello.name, hello.bot, hello.access_code)
            token = (await self._node.players.register(caller, request)).token
        self.caller, self.outbox.player, self.greeted = caller, caller.id, True
        if caller.signed_in:
            await self._sign_ins.add(caller.signed_in.id, self)
        player = caller.signed_in.public if caller.signed_in else None
        self.outbox.message(protocol.Welcome(player, games, token, ref=hello.ref))
