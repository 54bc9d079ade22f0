"""What a socket is sent. A slow one delays nobody, and is owed one push per record at most."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from wordrace.protocol import Message
from wordrace_server.live.record import LiveRecord
from wordrace_server.realtime.line import Line

_encode = msgspec.json.Encoder().encode

Record = LiveRecord[Any, Any]


@dataclass(slots=True)
class Subscription:
    #: Called after each view that is sent.
    shown: Callable[[Record], None] | None = None
    knows_word: bool = False
    #: The edition of the record that the socket was last sent.
    sent: object = None
    #: It was made for a command that may yet be refused.
    on_trial: bool = False


class Outbox:
    """A view is encoded at the moment it is written, so views never go backwards.

    A reply is always written. The session reads no further while the socket is congested.
    """

    __slots__ = ("_held", "_line", "_owed", "on_vanished", "player", "subscriptions")

    def __init__(self, line: Line) -> None:
        self._line = line
        self._owed: dict[Record, None] = {}
        #: The record of the command under way. Its reply will say all that a push would.
        self._held: Record | None = None
        self.player: str | None = None
        #: Oldest first.
        self.subscriptions: dict[Record, Subscription] = {}
        self.on_vanished: Callable[[], None] | None = None
        line.on_drain = self._release

    async def answer(
        self,
        record: Record,
        ref: int | None,
        command: Callable[[], Awaitable[object]],
        received: Callable[[], None] | None = None,
    ) -> None:
        """Follow a record, carry out a command, and send the view. `received` is its receipt.

        If the command is refused, a record that the socket did not follow before is dropped.
        """
        self._held, subscription = record, self.subscriptions.get(record)
        try:
            if subscription is None:
                subscription = self.subscriptions[record] = Subscription(on_trial=True)
                await record.follow(self)
            await command()
        except BaseException:
            if subscription and subscription.on_trial:
                self.drop(record)
            raise
        else:
            subscription.on_trial = False
            self.push(record, True, ref, received)
        finally:
            self._held = None
            if self._owed:
                self._release()

    def push(
        self,
        record: Record,
        wanted: bool = False,
        ref: int | None = None,
        received: Callable[[], None] | None = None,
    ) -> int:
        """Send the latest view, and give its size. Unless it is `wanted` now, it may wait, and is
        not sent twice.
        """
        if not (record.value and (subscription := self.subscriptions.get(record))):
            return 0
        if not wanted and (record is self._held or self._line.congested):
            self._owed[record] = None
            return 0
        self._owed.pop(record, None)
        if (edition := record.edition_for(self.player)) == subscription.sent and not wanted:
            return 0
        subscription.sent = edition
        self._line.write(frame := record.frame(self.player, subscription.knows_word, ref))
        if received:
            self._line.ask_receipt(received)
        if subscription.shown:
            subscription.shown(record)
        return len(frame)

    def message(self, message: Message) -> None:
        self._line.write(_encode(message))

    def attach(self, record: Record) -> None:
        """Follow a record that the client has not asked for. Its first view comes as a push."""
        if subscription := self.subscriptions.get(record):
            subscription.on_trial = False
            self.push(record)
        else:
            self.subscriptions[record] = Subscription()
            record.attach(self)

    def drop(self, record: Record) -> None:
        if self.subscriptions.pop(record, None):
            self._owed.pop(record, None)
            record.unfollow(self)

    def vanished(self) -> None:
        if self.on_vanished:
            self.on_vanished()

    def close(self) -> None:
        self._line.on_drain = self.on_vanished = None
        for record in list(self.subscriptions):
            self.drop(record)

    def _release(self) -> None:
        owed, self._owed = self._owed, {}
        for record in owed:
            self.push(record)
