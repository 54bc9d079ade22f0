"""A socket that comes back: reconnecting, and repeating the commands that went unanswered."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from msgspec.structs import replace

from wordrace.protocol import Close, Command, Hello, Message, Welcome
from wordrace.protocol.to_client import should_reconnect
from wordrace.refusals import RateLimited, Refusal, Unauthorized, Unavailable
from wordrace_client.errors import BadReply, ClientError, Closed, Unreachable
from wordrace_client.transport import network
from wordrace_client.transport.backoff import Backoff
from wordrace_client.transport.keys import Keys
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.socket import Dropped, Listener, Socket, log

State = Literal["connecting", "connected", "reconnecting", "closed"]


class Connection:
    """`restore` runs on each later socket before any command does. `on_end` hears why it ended."""

    def __init__(
        self,
        server: str,
        hello: Hello,
        patience: float | None,
        timeout: float,
        keys: Keys,
        on_push: Listener,
        restore: Callable[[Socket], Awaitable[None]],
        on_end: Callable[[Exception], None],
    ) -> None:
        self.state: Observable[State] = Observable("connecting")
        self.patience = patience
        self.socket: Socket | None = None
        self._server = server
        self._hello = hello
        self._timeout = timeout
        self._keys = keys
        self._on_push = on_push
        self._restore = restore
        self._on_end = on_end
        self._keeping: asyncio.Task[None] | None = None

    async def open(self) -> Welcome:
        """A server that is not there is reported at once. One that asks for a wait gets it."""
        self.state.check()
        with self._keyed(self._hello, self._hello.name is not None) as hello:
            socket = await Backoff(self.patience).retry(partial(self._greet, hello))
        if socket.welcome.token:
            self._hello = Hello(token=socket.welcome.token)
        self.state.set("connected")
        self._keeping = asyncio.create_task(self._keep(socket))
        return socket.welcome

    async def close(self) -> None:
        self._end(Closed("The client is closed"))
        if self._keeping:
            self._keeping.cancel()
            await asyncio.wait([self._keeping])
        if self.socket:
            await self.socket.close()

    async def ask(
        self,
        command: Command,
        on_reply: Listener | None = None,
        on_refusal: Callable[[Refusal], None] | None = None,
    ) -> Message:
        """`on_refusal` hears even of the refusals that are waited out."""
        if self.state.value == "connecting":
            raise Closed("The client is not connected: use `async with Client(...)`")

        async def once() -> Message:
            # A lost socket is seen here a moment before the state says so.
            await self.state.when(lambda state: state == "connected" and not self.current().lost)
            try:
                return await self.current().ask(keyed, on_reply)
            except Dropped:
                raise network.unanswered() from None
            except Refusal as refusal:
                if on_refusal:
                    on_refusal(refusal)
                raise

        with self._keyed(command, creates := not command.repeatable) as keyed:
            return await Backoff(self.patience).retry(once, Unavailable, creates=creates)

    @property
    def usable(self) -> Socket | None:
        """The socket, unless commands would have to wait for another."""
        return self.socket if self.state.value == "connected" else None

    def current(self) -> Socket:
        assert self.socket
        return self.socket

    @contextmanager
    def _keyed(self, command: Command, creates: bool) -> Iterator[Command]:
        if creates:
            with self._keys.of(self._hello.token, command) as key:
                yield replace(command, key=key)
        else:
            yield command

    async def _greet(self, hello: Command) -> Socket:
        self.socket = socket = await Socket.open(self._server, self._timeout, self._on_push)
        try:
            welcome = await socket.ask(hello)
            if not isinstance(welcome, Welcome):
                raise BadReply(f"{self._server} does not answer like a Wordrace server")
        except BaseException as error:
            await socket.close()
            if isinstance(error, Dropped):
                raise _farewell(socket) or Unreachable(
                    f"Cannot reach {self._server}: it hung up"
                ) from None
            raise
        socket.welcome = welcome
        return socket

    async def _keep(self, socket: Socket) -> None:
        try:
            while True:
                await asyncio.shield(socket.reading)
                if farewell := _farewell(socket):
                    raise farewell
                log.info("Lost %s (close code %d); reconnecting", self._server, socket.close_code)
                self.state.set("reconnecting")
                socket = await self._come_back()
                self.state.set("connected")
        except Exception as error:
            self._end(error)

    async def _come_back(self) -> Socket:
        backoff = Backoff(self.patience)
        retry_after = None
        while await backoff.pause(retry_after):
            retry_after = None
            try:
                socket = await self._greet(self._hello)
                await self._restore(socket)
            # BadReply: a proxy may answer anything while the server behind it is away.
            except (Unreachable, BadReply, Dropped):
                if farewell := _farewell(self.current()):
                    raise farewell from None
            except (RateLimited, Unavailable) as refusal:
                retry_after = refusal.retry_after
            else:
                return socket
            await self.current().close()
        raise Unreachable(f"Lost {self._server}, and it was not back within {self.patience:g} s")

    def _end(self, why: Exception) -> None:
        if self.state.ended is None:
            self.state.set("closed")
            self.state.end(why)
            self._on_end(why)


def _farewell(socket: Socket) -> Refusal | ClientError | None:
    """The error for a close code after which there is no coming back."""
    # This client always says hello at once, so only a stalled server or network can miss it.
    if should_reconnect(socket.close_code) or socket.close_code == Close.NO_HELLO:
        return None
    if socket.close_code == Close.SIGNED_OUT:
        return Unauthorized("This device was signed out, or its player is gone from the server")
    return Unreachable(f"The server closed the connection for good (code {socket.close_code})")
