"""fakeredis on a thread of this process, for computers that have no Redis.

It listens on loopback behind a random password. So the store treats it like any other Redis, and
`backup`, `admin` and `play --dictionary` can reach it while the server runs.

It runs the commands that have arrived, saves what they changed in one transaction, and only then
lets out any reply or published message. So nobody sees a lasting record that is not on the disk.
"""

import asyncio
import gc
import itertools
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import hiredis
from fakeredis._clients._tcp_server import encode_reply
from fakeredis._helpers import SimpleError

from wordrace_server.local_redis.contents import Contents, Session, from_backup
from wordrace_server.local_redis.record_file import RecordFile
from wordrace_server.process.logs import log
from wordrace_server.settings import StartupError
from wordrace_server.store import backup
from wordrace_server.store.health import EMBEDDED_INFO
from wordrace_server.store.keys import Keys

FILE = "records.db"
#: How long what was deleted or has expired may stay on the disk.
TIDY_SECONDS = 10
#: While saving fails, commits are refused, and so is the write with which a node asks about that.
_NEEDS_SAVING = {b"EVAL", b"EVALSHA", b"SETRANGE"}
_GREETING_BYTES = 1024


def create(folder: Path, old_file: Path | None = None) -> None:
    """Make a store, with the records of a backup if one is given. Its folder must not exist."""
    folder.mkdir(mode=0o700)
    (folder / FILE).touch(mode=0o600)
    with closing(RecordFile(folder / FILE)) as file:
        file.create()
        if old_file:
            file.write((name, None, stored) for name, stored in from_backup(old_file))


@contextmanager
def embedded_redis(folder: Path, key_prefix: str) -> Iterator[str]:
    with (
        _loaded(folder / FILE, Keys(key_prefix)) as redis,
        closing(asyncio.new_event_loop()) as loop,
    ):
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
    def __init__(self, file: RecordFile, contents: Contents) -> None:
        self._file, self.contents = file, contents
        self.password = secrets.token_hex(16)
        self.connections: set[_Connection] = set()
        #: The reply to a commit, from a save that fails until the disk takes writes again.
        self.refusal: SimpleError | None = None
        self._waiting: set[_Connection] = set()

    async def start(self) -> str:
        self._tidy()
        self._tidying = asyncio.create_task(self._keep_tidying())
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(lambda: _Connection(self), "127.0.0.1", 0)
        return f"redis://:{self.password}@127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    async def stop(self) -> None:
        self._listener.close()
        self._tidying.cancel()
        self._tidy()
        for connection in self.connections:
            connection.transport.abort()
        await asyncio.wait([self._tidying])

    def answer_soon(self, connection: "_Connection") -> None:
        """The commands that arrive in one turn of the loop share a save."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._answer)
        self._waiting.add(connection)

    def _answer(self) -> None:
        waiting, self._waiting = self._waiting, set()
        try:
            self.contents.save()
        except Exception as error:
            refusal = self._fail(error)
            for connection in waiting:
                connection.take_back(refusal)
        for connection in waiting:
            connection.let_out()

    async def _keep_tidying(self) -> None:
        for second in itertools.count(1):
            await asyncio.sleep(1)
            if self.refusal or second % TIDY_SECONDS == 0:
                self._tidy()

    def _tidy(self) -> None:
        self._answer()  # a failure below must undo no command whose reply is still to be let out
        try:
            if self.refusal:
                self._file.empty_log()
                self._file.check_room()
            self.contents.drop_expired()
            self._file.empty_log()
        except Exception as error:
            self._fail(error)
        else:
            if self.refusal:
                log.info("the data is saved again", file=str(self._file.path))
            self.refusal = None

    def _fail(self, error: Exception) -> SimpleError:
        if not self.refusal:
            log.error("cannot save the data", file=str(self._file.path), cause=str(error))
        self.refusal = SimpleError(f"MISCONF cannot save the data in {self._file.path}: {error}")
        return self.refusal


class _Connection(asyncio.Protocol):
    def __init__(self, redis: _Embedded) -> None:
        self._redis = redis
        self._parser = hiredis.Reader()
        self._session = Session(redis.contents.server, self._hold)
        self._trusted, self._received = False, 0
        #: The replies and messages that wait for the next save, and how many commands they answer.
        self._held: list[bytes] = []
        self._commands = 0

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.Transport = transport
        self._redis.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._redis.connections.discard(self)
        self._session.kill()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._parser.feed(data)
        with suppress(TypeError, hiredis.ProtocolError):
            while command := self._parser.gets():
                if not self._run(command):
                    break
            else:
                if self._trusted or self._received <= _GREETING_BYTES:
                    return
        self.transport.abort()

    def take_back(self, refusal: SimpleError) -> None:
        """Even a read may have seen what is now undone, so every command of the batch fails."""
        self._held = [encode_reply(refusal, 2)] * self._commands

    def let_out(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(b"".join(self._held))
        self._held, self._commands = [], 0

    def _run(self, command: list[bytes]) -> bool:
        """False for a stranger: the first command must end in the password."""
        self._commands += 1
        if not self._trusted:
            self._trusted = secrets.compare_digest(command[-1], self._redis.password.encode())
            self._hold(b"OK")
        elif command[0] == b"INFO":
            self._hold(EMBEDDED_INFO)
        elif self._redis.refusal and command[0] in _NEEDS_SAVING:
            self._hold(self._redis.refusal)
        else:
            self._session.run(command)
        return self._trusted

    def _hold(self, reply: Any) -> None:
        self._held.append(encode_reply(reply, 2))
        self._redis.answer_soon(self)


@contextmanager
def _loaded(path: Path, keys: Keys) -> Iterator[_Embedded]:
    with ExitStack() as stack:
        gc.disable()  # it would walk the growing data again and again, and find nothing
        try:
            file = stack.enter_context(closing(RecordFile(path)))
            (contents := Contents(file, keys)).load()
        except (sqlite3.Error, backup.BackupError) as error:
            raise StartupError(
                f"Cannot read {path} ({error}), so it was left as it is. If it is damaged or gone,"
                f" move {path.parents[1]} away and restore a backup"
            ) from None
        finally:
            gc.enable()
        yield _Embedded(file, contents)
