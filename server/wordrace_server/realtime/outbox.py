"""What a socket is sent. A slow one delays nobody, and is owed one push per record at most."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from wordrace.protocol import Message
from wordrace_server.realtime.hub import Hub, Record
from wordrace_server.realtime.line import Line

_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Subscription:
    viewer: str | None
    #: Called after each push.
    pushed: Callable[[Record], None] | None = None
    knows_word: bool = False
    #: The edition of the record that the socket was last sent.
    sent: object = None


class Outbox:
    """A view is encoded at the moment it is written, so views never go backwards.

    A reply is always written. The session reads no further while the socket is congested.
    """

    __slots__ = ("_hub", "_line", "_owed", "held", "on_vanished", "player", "subscriptions")

    def __init__(self, line: Line, hub: Hub) -> None:
        self._line = line
        self._hub = hub
        self._owed: dict[Record, None] = {}
        self.player: str | None = None
        #: Oldest first.
        self.subscriptions: dict[Record, Subscription] = {}
        #: The record of the command under way. Its reply will say all that a push would.
        self.held: Record | None = None
        self.on_vanished: Callable[[], None] | None = None
        line.on_drain = self.release

    def push(self, record: Record) -> None:
        if record is self.held or self._line.congested:
            self._owed[record] = None
            return
        subscription = self.subscriptions[record]
        if subscription.sent != record.edition_for(subscription.viewer):
            self.view(record, None)
            if subscription.pushed:
                subscription.pushed(record)

    def vanished(self) -> None:
        if self.on_vanished:
            self.on_vanished()

    def release(self) -> None:
        if self._owed:
            owed, self._owed = self._owed, {}
            for record in owed:
                self.push(record)

    async def follow(self, record: Record, subscription: Subscription) -> None:
        self.subscriptions[record] = subscription
        await self._hub.follow(record, self)

    def attach(self, record: Record, subscription: Subscription) -> None:
        """Follow a record that the client has not asked for. Its first view comes as a push."""
        if record not in self.subscriptions:
            self.subscriptions[record] = subscription
            self._hub.attach(record, self)

    async def deliver(
        self, record: Record, viewer: str | None, received: Callable[[], None]
    ) -> None:
        """Follow a record and push it. `received` is called once that push has arrived."""
        self.held = record
        try:
            if (subscription := self.subscriptions.get(record)) is None:
                await self.follow(record, subscription := Subscription(viewer))
            await record.change()
            if record in self.subscriptions:
                subscription.sent = record.edition_for(viewer)
                self._line.deliver(self._hub.frame(record, viewer, False, None), received)
        except BaseException:
            self.drop(record)
            raise
        finally:
            self.held = None
            self.release()

    def answering(self, record: Record, ref: int | None) -> "_Answer":
        """Around a command: its reply is the record's view, and stands in for any push meanwhile.

        If the command is refused, a record that the socket did not follow before is dropped.
        """
        return _Answer(self, record, ref, record in self.subscriptions)

    def drop(self, record: Record) -> None:
        if self.subscriptions.pop(record, None):
            self._owed.pop(record, None)
            self._hub.unfollow(record, self)

    def view(self, record: Record, ref: int | None) -> None:
        if record.value and (subscription := self.subscriptions.get(record)):
            self._owed.pop(record, None)
            subscription.sent = record.edition_for(subscription.viewer)
            self._line.write(
                self._hub.frame(record, subscription.viewer, subscription.knows_word, ref)
            )

    def message(self, message: Message) -> None:
        self._line.write(_encode(message))

    def close(self) -> None:
        self._line.on_drain = self.on_vanished = None
        for record in list(self.subscriptions):
            self.drop(record)


@dataclass(slots=True)
class _Answer:
    """A class, because every guess passes through it and `contextmanager` costs much more."""

    outbox: Outbox
    record: Record
    ref: int | None
    followed: bool

    def __enter__(self) -> None:
        self.outbox.held = self.record

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        outbox = self.outbox
        outbox.held = None
        if failure is None:
            outbox.view(self.record, self.ref)
        elif not self.followed:
            outbox.drop(self.record)
        outbox.release()
