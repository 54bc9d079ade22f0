"""What a client's socket follows: each view goes to its record, and a new socket gets them all."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from wordrace.protocol import Command, Hello, Message
from wordrace.refusals import NotFound, RateLimited, Refusal, Unavailable
from wordrace_client.errors import BadReply, Closed
from wordrace_client.transport.backoff import Backoff
from wordrace_client.transport.clock import Clock
from wordrace_client.transport.connection import Connection
from wordrace_client.transport.keys import Keys
from wordrace_client.transport.observable import Observable
from wordrace_client.transport.socket import Dropped, Socket

_LEFT_KEPT = 1000


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


class _Resident(Protocol):
    def _heard(self, message: Message) -> None: ...
    async def _restore(self, socket: Socket) -> None: ...
    def _end(self, why: Exception) -> None: ...


V = TypeVar("V", bound=_HasId)
F = TypeVar("F", bound="Followed[Any]")


class Followed(ABC, Generic[V]):
    """A record on the server. Each kind is a subclass, which names its commands and its message."""

    _watch: ClassVar[Callable[..., Command]]
    _unwatch: ClassVar[Callable[..., Command]]

    def __init__(self, following: "Subscriptions", latest: Observable[V]) -> None:
        self._subscriptions = following
        self._view = latest

    @staticmethod
    @abstractmethod
    def _view_in(message: Message, subscriptions: "Subscriptions") -> V | None:
        """The view that a message carries, if it is of this kind."""

    @property
    def id(self) -> str:
        return self.view.id

    @property
    def view(self) -> V:
        return self._view.value

    def views(self) -> AsyncIterator[V]:
        """The view now, then each later one, until you leave. A slow reader skips to the newest."""
        return self._view.follow()

    async def wait_for(self, condition: Callable[[V], object]) -> V:
        """The first view, from this one on, for which `condition` is true."""
        return await self._view.when(condition)

    async def leave(self) -> None:
        """Stop following it. A seat stays yours."""
        if self._view.ended is None:
            await self._subscriptions.leave(self)

    async def _do(self, command: Command) -> V:
        self._view.check()
        await self._subscriptions.connection.ask(command, self._subscriptions.update)
        return self.view

    def _seconds_until(self, moment: int | None) -> float | None:
        return None if moment is None else max(0, moment - self._subscriptions.clock.now()) / 1000


class Subscriptions:
    """Holds the one object that stands for a record while it is followed."""

    def __init__(
        self, server: str, hello: Hello, patience: float | None, timeout: float, keys: Keys
    ) -> None:
        self.clock = Clock()
        self.left: deque[str] = deque(maxlen=_LEFT_KEPT)
        """So that a late push is not taken for a new quick match."""
        self.on_news: Callable[[Message], None] | None = None
        """Hears the pushes that are about nothing followed."""
        self.residency: _Resident | None = None
        """Hears every view, whether or not it is followed."""
        self._followed: dict[type[Followed[Any]], dict[str, Any]] = defaultdict(dict)
        self.connection = Connection(
            server, hello, patience, timeout, keys, self._pushed, self._restore, self._end
        )

    async def follow(self, kind: type[F], command: Command) -> F:
        """Send a command and follow the record that answers it."""
        found: list[F | None] = []
        await self.connection.ask(command, lambda reply: found.append(self.adopt(kind, reply)))
        if found[-1] is None:
            raise BadReply(f"The server did not answer with a {kind.__name__.lower()}")
        return found[-1]

    def adopt(self, kind: type[F], message: Message) -> F | None:
        if (view := kind._view_in(message, self)) is None:
            return None
        record: F = self._followed[kind].setdefault(view.id, kind(self, Observable(view)))
        record._view.set(view)
        return record

    def update(self, message: Message) -> bool:
        """Give a message's view to its record. False if that is not followed."""
        followed = False
        for kind, records in self._followed.items():
            if (view := kind._view_in(message, self)) and view.id in records:
                records[view.id]._view.set(view)
                followed = True
        if self.residency:
            self.residency._heard(message)
        return followed

    def follows(self, kind: type[F], id: str) -> bool:
        return id in self._followed[kind]

    def forget(self, record: Followed[Any], why: Exception) -> bool:
        """End a record without telling the server. False if it had ended before."""
        if record._view.ended:
            return False  # Another object may stand for its id by now.
        record._view.end(why)
        return bool(self._followed[type(record)].pop(record.id, None))

    def drop(self, record: Followed[Any]) -> None:
        """Leave a record without telling the server."""
        self._drop(record, Closed(f"You have left this {type(record).__name__.lower()}"))

    async def leave(self, record: Followed[Any]) -> None:
        self.drop(record)
        # Without a socket there is nothing to undo: the next one starts with no subscriptions.
        if socket := self.connection.usable:
            with suppress(Dropped, Refusal):
                unwatch = partial(socket.ask, type(record)._unwatch(record.id))
                await Backoff(self.connection.patience).retry(unwatch)

    def _pushed(self, message: Message) -> None:
        if not self.update(message) and self.on_news:
            self.on_news(message)

    async def _restore(self, socket: Socket) -> None:
        self.clock.forget()
        backoff = Backoff(self.connection.patience)
        if self.residency:
            await backoff.retry(partial(self.residency._restore, socket))
        for record in self._records():
            watch = type(record)._watch(record.id)
            try:
                # A rate limit is waited out here: another socket would only meet it again.
                await backoff.retry(partial(socket.ask, watch, self.update))
            except (RateLimited, Unavailable):
                raise
            except NotFound:
                kind = type(record).__name__.lower()
                self._drop(record, NotFound(f"This {kind} is gone: the server no longer has it"))
            except Refusal as refusal:
                self._drop(record, refusal)

    def _records(self) -> list[Followed[Any]]:
        return [record for records in self._followed.values() for record in records.values()]

    def _drop(self, record: Followed[Any], why: Exception) -> None:
        if self.forget(record, why):
            self.left.append(record.id)

    def _end(self, why: Exception) -> None:
        if self.residency:
            self.residency._end(why)
        for record in self._records():
            self._drop(record, why)
