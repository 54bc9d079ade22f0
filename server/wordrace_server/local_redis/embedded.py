"""fakeredis on a thread of this process, for computers that have no Redis.

It listens on loopback behind a random password. So the store treats it like any other Redis, and
`backup`, `admin` and `play --dictionary` can reach it while the server runs.
"""

import asyncio
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import hiredis
from fakeredis import FakeServer
from fakeredis._clients._tcp_server import encode_reply
from fakeredis.aioredis import FakeAsyncRedisConnection
from redis.exceptions import ResponseError

from wordrace.files import replacing
from wordrace_server.local_redis.contents import Contents
from wordrace_server.process.logs import log
from wordrace_server.settings import StartupError
from wordrace_server.store import backup
from wordrace_server.store.keys import Keys

SAVE_SECONDS = 2.0
#: While saving fails, commits are refused, and so is the write with which a node asks about that.
_NEEDS_SAVING = {b"EVAL", b"EVALSHA", b"SETRANGE"}
_REFUSE = [b"EVAL", b"return redis.error_reply(ARGV[1])", b"0"]


@contextmanager
def embedded_redis(file: Path, key_prefix: str) -> Iterator[str]:
    redis = _Embedded(file, key_prefix)
    redis.load()
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="embedded-redis", daemon=True)
    thread.start()
    try:
        url = asyncio.run_coroutine_threadsafe(redis.start(), loop).result()
        try:
            yield url
        finally:
            asyncio.run_coroutine_threadsafe(redis.stop(), loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


class _Embedded:
    def __init__(self, file: Path, key_prefix: str) -> None:
        self._file = file
        self._fake = FakeServer(version=(7,))
        self._contents = Contents(self._fake, Keys(key_prefix))
        self._password = secrets.token_hex(16)
        self._failure: Exception | None = None
        self._stopping = asyncio.Event()

    def load(self) -> None:
        if self._file.exists():
            try:
                self._contents.load(self._file)
            except backup.BackupError as error:
                raise StartupError(f"{error}. Move it away, or restore a backup") from None

    async def start(self) -> str:
        self._listener = await asyncio.start_server(self._converse, "127.0.0.1", 0)
        self._saving = asyncio.create_task(self._keep_saving())
        return f"redis://:{self._password}@127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    async def stop(self) -> None:
        self._listener.close()
        self._stopping.set()
        await self._saving
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        if self._failure:
            raise StartupError(
                f"The latest changes were not saved to {self._file}: {self._failure}"
            )

    async def _keep_saving(self) -> None:
        last = False
        while not last:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), SAVE_SECONDS)
            last = self._stopping.is_set()
            try:
                # This runs between two commands, so the lines are of one moment.
                if self._contents.catch_up() or self._failure:
                    await asyncio.to_thread(self._write, self._contents.lines())
            except Exception as error:
                if self._failure is None:
                    log.error("cannot save the data", file=str(self._file), cause=str(error))
                self._failure = error
            else:
                if self._failure is not None:
                    log.info("the data is saved again", file=str(self._file))
                self._failure = None

    def _write(self, lines: list[bytes]) -> None:
        with replacing(self._file) as file:
            writer = backup.Writer(file)
            writer.add_lines(lines)
            writer.finish()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection: Any = FakeAsyncRedisConnection(server=self._fake, protocol=2)
        await connection.connect()
        replies = asyncio.create_task(self._relay(connection, writer))
        parser, trusted = hiredis.Reader(), False
        try:
            while data := await reader.read(1 << 16):
                parser.feed(data)
                while command := parser.gets():
                    if not trusted:
                        if not secrets.compare_digest(command[-1], self._password.encode()):
                            return
                        trusted = True
                        writer.write(b"+OK\r\n")
                        continue
                    if self._failure and command[0] in _NEEDS_SAVING:
                        # It goes through fakeredis, so that the replies keep their order.
                        command = [*_REFUSE, f"MISCONF cannot save the data: {self._failure}"]
                    await connection.send_packed_command([hiredis.pack_command(tuple(command))])
                if not trusted and len(data) > 1024:
                    return
        except (OSError, TypeError, hiredis.ProtocolError, asyncio.CancelledError):
            return
        finally:
            replies.cancel()
            writer.close()
            await connection.disconnect()

    async def _relay(self, connection: Any, writer: asyncio.StreamWriter) -> None:
        while not writer.is_closing():
            try:
                reply = await connection.read_response()
            except ResponseError as error:
                reply = error
            writer.write(encode_reply(reply, 2))
