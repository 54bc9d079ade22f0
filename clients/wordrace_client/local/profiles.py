"""Who you are on each server, saved between runs."""

import hashlib
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import urlsplit

import msgspec

from wordrace.files import replacing
from wordrace.refusals import Unauthorized
from wordrace.text import printable
from wordrace_client.errors import ProfileError
from wordrace_client.identity import Identity
from wordrace_client.links import server_url
from wordrace_client.local.home import profiles_dir
from wordrace_client.transport.backoff import Backoff

FORMAT = 1
LOCAL = "local"
"""Stands for the server on the local data directory, whose port may differ each time."""
_LOCK_SECONDS = 30


class _Versioned(msgspec.Struct):
    format: int


class _Saved(_Versioned):
    server: str
    profile: str
    identity: Identity | None = None
    aside: list[Identity] = []
    sign_in_key: str | None = None
    dictionary: str | None = None


class _Client(Protocol):
    @property
    def identity(self) -> Identity | None: ...
    async def connect(self) -> None: ...
    async def close(self) -> None: ...


Client = TypeVar("Client", bound=_Client)


class Profile:
    """One identity on one server, in a file that only its owner can read.

    Bots have profiles of their own, so a bot never plays as the person who runs it.
    """

    def __init__(
        self, server: str, name: str = "default", *, bot: bool = False, folder: Path | None = None
    ) -> None:
        self.server = server if server == LOCAL else _one_spelling(server_url(server))
        self.name = name
        self.bot = bot
        kind = "bot" if bot else "person"
        digest = hashlib.sha256(ascii((self.server, kind, name)).encode()).hexdigest()[:16]
        # The readable part is only for whoever lists the folder: the digest tells files apart.
        label = re.sub(r"[^a-z0-9]+", "-", f"{self.server.split('://')[-1]} {name}".lower())
        self.path = (folder or profiles_dir()) / f"{kind}-{label[:60].strip('-')}-{digest}.json"

    def __repr__(self) -> str:
        return f"<Profile {self.name!r} at {self.server}>"

    def load(self) -> Identity | None:
        return self._read().identity

    def aside(self) -> list[Identity]:
        """The identities that were replaced here, oldest first."""
        return self._read().aside

    async def save(self, identity: Identity) -> None:
        """Another player who was saved here is kept aside."""
        async with self._locked():
            self._put(identity)

    def dictionary(self) -> str | None:
        """The dictionary that was chosen to play in, if any."""
        return self._read().dictionary

    async def save_dictionary(self, name: str | None) -> None:
        async with self._locked():
            saved = self._read()
            saved.dictionary = name
            self._write(saved)

    async def sign_in_key(self) -> str:
        """This profile's `key` for `redeem`, so that another run can make up for a lost reply."""
        async with self._locked():
            saved = self._read()
            saved.sign_in_key = saved.sign_in_key or secrets.token_urlsafe()
            self._write(saved)
            return saved.sign_in_key

    async def forget(self, player: str) -> None:
        """Drop the tokens of the player with this id."""
        async with self._locked():
            saved = self._read()
            if saved.identity and saved.identity.id == player:
                saved.identity = None
            saved.aside = [other for other in saved.aside if other.id != player]
            self._write(saved)

    async def sign_in(
        self,
        client_for: Callable[[str | None], Client],
        on_replaced: Callable[[Identity], None] | None = None,
    ) -> Client:
        """A connected client for the saved player, or for a new one, who is then saved.

        `client_for(token)` makes a client, with a `name` for when the token is None.
        `on_replaced` hears of a saved player whom the server no longer knows.
        """
        unknown = None
        while True:
            if (saved := self.load()) and saved != unknown:
                try:
                    await (client := client_for(saved.token)).connect()
                    return client
                except Unauthorized:
                    unknown = saved
            # Of two terminals that start at once, the second finds the first one's player.
            async with self._locked():
                if self.load() not in (None, unknown):
                    continue
                await (client := client_for(None)).connect()
                try:
                    if client.identity:
                        self._put(client.identity)
                except ProfileError:
                    await client.close()
                    raise
            if unknown and on_replaced:
                on_replaced(unknown)
            return client

    def _put(self, identity: Identity) -> None:
        saved = self._read()
        others = [*saved.aside, saved.identity]
        saved.aside = [other for other in others if other and other.id != identity.id]
        saved.identity = identity
        self._write(saved)

    def _read(self) -> _Saved:
        try:
            content = self.path.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
                raise self._error("is from a newer Wordrace: upgrade, or use another profile")
            return msgspec.json.decode(content, type=_Saved)
        except FileNotFoundError:
            return _Saved(FORMAT, self.server, ascii(self.name)[1:-1])
        except OSError as error:
            raise self._error(f"cannot be read: {error.strerror}") from None
        except (msgspec.DecodeError, UnicodeError):
            raise self._error("is damaged: move it away, or use another profile") from None

    def _write(self, saved: _Saved) -> None:
        try:
            with replacing(self.path) as draft:
                draft.write(msgspec.json.format(msgspec.json.encode(saved)) + b"\n")
        except OSError as error:
            raise self._error(f"cannot be written: {error.strerror}") from None

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self.path.with_suffix(".lock"), mode=0o600)
        backoff = Backoff(_LOCK_SECONDS)
        while not lock.is_locked:
            try:
                self._make_folder()
                lock.acquire(blocking=False)
            except Timeout:
                if not await backoff.pause():
                    raise self._error("is held by another wordrace: close that one") from None
            except OSError as error:
                raise self._error(f"cannot be written: {error.strerror}") from None
        try:
            yield
        finally:
            lock.release()

    def _make_folder(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _error(self, problem: str) -> ProfileError:
        return ProfileError(printable(f"The saved identity {self.path} {problem}"))


def _one_spelling(url: str) -> str:
    """`localhost` and `127.0.0.1` are the same server."""
    parts = urlsplit(url)
    if parts.hostname in ("127.0.0.1", "::1", "0.0.0.0"):
        return parts._replace(netloc=f"localhost:{parts.port}".removesuffix(":None")).geturl()
    return url
