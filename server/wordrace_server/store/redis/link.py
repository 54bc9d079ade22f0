"""One connection to one Redis process, shared by every caller."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from wordrace.refusals import Unavailable

Arg = str | bytes | int | float

_CHECK_SECONDS = 0.5
_SILENT_CHECKS = 4
#: After each reply, hiredis moves all that it has yet to read.
_FED_AT_ONCE = 16 * 1024


class RedisDown(Unavailable):
    """Redis gave no answer, so a write's outcome is unknown. `cause` is for the host alone."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "The server cannot reach its storage. Try again in a moment", reason="storage_down"
        )
        self.cause = cause


class RedisLink(asyncio.Protocol):
    """Sends the commands of one loop tick in one write, and matches replies to them in order.

    A redis-py call per command costs several times the rest of a guess, its pool raises at 100
    callers, and it may resend a write whose reply was lost. So redis-py only opens the connection
    (TLS, password, database), and hiredis speaks on it. A link never reconnects or resends.
    """

    def __init__(
        self, connection: AbstractConnection, on_close: Callable[["RedisLink"], None]
    ) -> None:
        self.connected = False
        self.failure: str | None = None
        self.timed_out = False
        self._connection = connection
        self._on_close = on_close
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader()
        self._transport: asyncio.Transport | None = None
        self._unsent: list[bytes] = []
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._silence = 0
        self._opening = asyncio.create_task(self._open())
        self._watchdog = self._loop.call_later(_CHECK_SECONDS, self._check)

    def send(self, *command: Arg) -> asyncio.Future[Any]:
        """The reply, which is a `hiredis.ReplyError` for an error, or a `RedisDown` if none came.

        Failures are values, so that a caller may send many commands and give up on the first.
        """
        reply = self._loop.create_future()
        if self.failure is not None:
            reply.set_result(RedisDown(self.failure))
            return reply
        self._unsent.append(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._waiting.append(reply)
        if len(self._waiting) == 1:
            self._flush()  # on an idle link, nothing is gained by waiting for company
        elif len(self._unsent) == 1:
            self._loop.call_soon(self._flush)
        return reply

    def close(self, cause: str = "closed") -> None:
        if self.failure is not None:
            return
        self.failure = cause
        self._opening.cancel()
        self._watchdog.cancel()
        if self._transport:
            self._transport.abort()
        # redis-py warns about a connection that it believes to be open.
        self._connection._close()  # type: ignore[no-untyped-call]
        while self._waiting:
            RedisLink._received(self, RedisDown(cause))
        self._on_close(self)

    def data_received(self, data: bytes) -> None:
        self._silence = 0
        try:
            for at in range(0, len(data), _FED_AT_ONCE):
                self._reader.feed(data[at : at + _FED_AT_ONCE])
                while self.failure is None and (reply := self._reader.gets()) is not False:
                    self._received(reply)
        except hiredis.ProtocolError:
            self.close("it does not speak the Redis protocol")

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(str(exc or "it closed the connection"))

    def _received(self, reply: Any) -> None:
        if not self._waiting:
            self.close(f"it sent an unexpected reply: {reply!r:.100}")
        elif not (waiting := self._waiting.popleft()).cancelled():
            waiting.set_result(reply)

    async def _open(self) -> None:
        try:
            await self._connection.connect()  # type: ignore[no-untyped-call]
            await self._connection.send_command("PING")
            await self._connection.read_response()
        except (RedisError, OSError, ValueError) as error:
            self.close(str(error))
            return
        assert self._connection._writer
        transport = self._connection._writer.transport
        transport.set_protocol(self)
        self._transport = transport  # type: ignore[assignment]
        self.connected, self.timed_out = True, False
        self._silence = 0
        self._flush()

    def _flush(self) -> None:
        if self._transport and self._unsent and not self._transport.is_closing():
            self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def _check(self) -> None:
        # Counting checks, not seconds, keeps a node that was itself frozen from blaming Redis.
        self._silence = self._silence + 1 if self._waiting or not self.connected else 0
        if self._silence > _SILENT_CHECKS:
            self.timed_out = True
            self.close(f"no answer within {_SILENT_CHECKS * _CHECK_SECONDS:g} seconds")
        else:
            self._watchdog = self._loop.call_later(_CHECK_SECONDS, self._check)
