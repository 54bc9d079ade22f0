"""Who follows a record on this node, and what the record should say about that."""

from itertools import chain
from typing import Any, Protocol

from wordrace_server.store.heartbeat import Heartbeat

#: For each node, the record's players whose sockets follow it there.
Online = dict[str, tuple[str, ...]]


class Follower(Protocol):
    player: str | None

    def push(self, record: Any) -> None: ...
    def vanished(self) -> None: ...


class Presence:
    __slots__ = ("_heartbeat", "_here", "_players", "followers")

    def __init__(self, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        #: The players who were last asked about, and those of them who follow the record here.
        self._players: tuple[str, ...] | None = None
        self._here: tuple[str, ...] = ()
        self.followers: dict[Follower, None] = {}

    def add(self, follower: Follower) -> None:
        self.followers[follower], self._players = None, None

    def remove(self, follower: Follower) -> None:
        self.followers.pop(follower, None)
        self._players = None

    def is_right(self, online: Online, players: tuple[str, ...]) -> bool:
        """Whether `online` is right about this node."""
        return online.get(self._heartbeat.node, ()) == self._present(players)

    def corrected(self, online: Online, players: tuple[str, ...]) -> Online:
        """`online` itself, unless it is wrong about this node or lists one that has died."""
        node, present = self._heartbeat.node, self._present(players)
        living = self._heartbeat.living(online)
        if living is online and online.get(node, ()) == present:
            return online
        return {other: ids for other, ids in (living | {node: present}).items() if ids}

    def _present(self, players: tuple[str, ...]) -> tuple[str, ...]:
        if players != self._players:
            here = {follower.player for follower in self.followers}
            self._players, self._here = players, tuple([id for id in players if id in here])
        return self._here


def everywhere(online: Online, heartbeat: Heartbeat) -> list[str]:
    """Those who follow the record on any node that is still alive."""
    return [*chain(*heartbeat.living(online).values())]
