"""A socket that comes back: reconnecting, and repeating the commands that are safe to repeat."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from wordrace.protocol import (
    AddBot,
    Close,
    Command,
    Create,
    Hello,
    Message,
    Welcome,
    should_reconnect,
)
from wordrace.refusals import RateLimited, Refusal, Unauthorized, Unavailable
from wordrace_client.errors import BadReply, ClientError, Closed, Unreachable
from wordrace_client.latest import Latest
from wordrace_client.patience import Patience
from wordrace_client.wire import Dropped, Listener, Wire, log

State = Literal["connecting", "connected", "reconnecting", "closed"]


class Connection:
    """`restore` runs on each later socket before any command does. `on_end` hears why it ended."""

    def __init__(
        self,
        server: str,
        hello: Hello,
        *,
        patience: float | None,
        timeout: float,
        on_push: Listener,
        restore: Callable[[Wire], Awaitable[None]],
        on_end: Callable[[Exception], None],
    ) -> None:
        self.state: Latest[State] = Latest("connecting")
        self.patience = patience
        self.wire: Wire | None = None
        self._server = server
        self._hello = hello
        self._timeout = timeout
        self._on_push = on_push
        self._restore = restore
        self._on_end = on_end
        self._keeping: asyncio.Task[None] | None = None

    async def open(self) -> Welcome:
        """A server that is not there is reported at once. One that asks for a wait gets it."""
        self.state.check()
        patience = Patience(self.patience)
        while True:
            try:
                wire = await self._greet()
                break
            except RateLimited as refusal:
                if not await patience.pause(refusal.retry_after):
                    raise
        if wire.welcome.token:
            self._hello = Hello(token=wire.welcome.token)
        self.state.set("connected")
        self._keeping = asyncio.create_task(self._keep(wire))
        return wire.welcome

    async def close(self) -> None:
        self._end(Closed("The client is closed"))
        if self._keeping:
            self._keeping.cancel()
            await asyncio.wait([self._keeping])
        if self.wire:
            await self.wire.close()

    async def ready(self) -> Wire:
        """The socket, once it is fit for commands."""
        if self.state.value == "connecting":
            raise Closed("The client is not connected: use `async with Client(...)`")
        # A lost socket is seen here a moment before the state says so.
        await self.state.when(lambda state: state == "connected" and not self.current().lost)
        return self.current()

    async def ask(self, command: Command, on_reply: Listener | None = None) -> Message:
        patience = Patience(self.patience)
        repeatable = not isinstance(command, Create | AddBot)
        while True:
            wire = await self.ready()
            try:
                return await wire.ask(command, on_reply)
            except Dropped:
                if not (repeatable and await patience.pause()):
                    raise Unavailable(
                        "The connection was lost before the server answered"
                    ) from None
            except (RateLimited, Unavailable) as refusal:
                safe = repeatable or isinstance(refusal, RateLimited)
                if not (safe and await patience.pause(refusal.retry_after)):
                    raise

    def current(self) -> Wire:
        assert self.wire
        return self.wire

    async def _greet(self) -> Wire:
        self.wire = wire = await Wire.open(self._server, self._timeout, self._on_push)
        try:
            welcome = await wire.ask(self._hello)
            if not isinstance(welcome, Welcome):
                raise BadReply(f"{self._server} does not answer like a Wordrace server")
        except BaseException as error:
            await wire.close()
            if isinstance(error, Dropped):
                raise _farewell(wire) or Unreachable(
                    f"Cannot reach {self._server}: it hung up"
                ) from None
            raise
        wire.welcome = welcome
        return wire

    async def _keep(self, wire: Wire) -> None:
        try:
            while True:
                await asyncio.shield(wire.reading)
                if farewell := _farewell(wire):
                    raise farewell
                log.info("Lost %s (close code %d); reconnecting", self._server, wire.close_code)
                self.state.set("reconnecting")
                wire = await self._come_back()
                self.state.set("connected")
        except Exception as error:
            self._end(error)

    async def _come_back(self) -> Wire:
        patience = Patience(self.patience)
        retry_after = None
        while await patience.pause(retry_after):
            retry_after = None
            try:
                wire = await self._greet()
                await self._restore(wire)
            # BadReply: a proxy may answer anything while the server behind it is away.
            except (Unreachable, BadReply, Dropped):
                if farewell := _farewell(self.current()):
                    raise farewell from None
            except (RateLimited, Unavailable) as refusal:
                retry_after = refusal.retry_after
            else:
                return wire
            await self.current().close()
        raise Unreachable(f"Lost {self._server}, and it was not back within {self.patience:g} s")

    def _end(self, why: Exception) -> None:
        if self.state.ended is None:
            self.state.set("closed")
            self.state.end(why)
            self._on_end(why)


def _farewell(wire: Wire) -> Refusal | ClientError | None:
    """The error for a close code after which there is no coming back."""
    # This client always says hello at once, so only a stalled server or network can miss it.
    if should_reconnect(wire.close_code) or wire.close_code == Close.NO_HELLO:
        return None
    if wire.close_code == Close.SIGNED_OUT:
        return Unauthorized("This device was signed out, or its player was deleted")
    return Unreachable(f"The server closed the connection for good (code {wire.close_code})")
