"""Finds sockets whose client has vanished. It is cheaper than a timer for each."""

import asyncio
from typing import Protocol

#: A socket is pinged after two quiet turns and dropped after three: 27 seconds at most.
TURN_SECONDS = 9
PING_SECONDS = 2 * TURN_SECONDS
_SLOTS = 60


class Watched(Protocol):
    #: Turns since its client last sent anything.
    quiet_turns: int

    def ping(self) -> None: ...
    def give_up(self) -> None: ...


class Keepalive:
    """A wheel that visits each socket once a turn. A node that is frozen counts no turns."""

    def __init__(self) -> None:
        self._slots: list[set[Watched]] = [set() for _ in range(_SLOTS)]
        self._added = 0
        self._turning = False

    def add(self, socket: Watched) -> set[Watched]:
        """To stop watching a socket, discard it from the set that this returns."""
        self._added += 1
        slot = self._slots[self._added % _SLOTS]
        slot.add(socket)
        if not self._turning:
            self._turning = True
            self._visit(0)
        return slot

    def _visit(self, index: int) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(TURN_SECONDS / _SLOTS, self._visit, (index + 1) % _SLOTS)
        for socket in list(self._slots[index]):
            socket.quiet_turns += 1
            if socket.quiet_turns == 2:
                socket.ping()
            elif socket.quiet_turns > 2:
                socket.give_up()
