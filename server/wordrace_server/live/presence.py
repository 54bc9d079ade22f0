"""Who follows a record on this node, and what the record should say about that."""

from collections.abc import Iterable
from typing import Any, Protocol

from wordrace_server.store.heartbeat import Heartbeat

#: For each node, the record's players whose sockets follow it there.
Online = dict[str, tuple[str, ...]]


class Follower(Protocol):
    player: str | None

    def push(self, record: Any) -> None: ...
    def vanished(self) -> None: ...


class Presence:
    __slots__ = ("_heartbeat", "_here", "followers")

    def __init__(self, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        self._here: set[str | None] | None = None
        self.followers: dict[Follower, None] = {}

    def add(self, follower: Follower) -> None:
        self.followers[follower], self._here = None, None

    def remove(self, follower: Follower) -> None:
        self.followers.pop(follower, None)
        self._here = None

    def is_right(self, online: Online, players: Iterable[str]) -> bool:
        """Whether `online` is right about this node."""
        return online.get(self._heartbeat.node, ()) == self._present(players)

    def corrected(self, online: Online, players: Iterable[str]) -> Online:
        """`online` itself, unless it is wrong about this node or lists one that has died."""
        alive, node, present = self._heartbeat.alive, self._heartbeat.node, self._present(players)
        if online.get(node, ()) == present and all(map(alive, online)):
            return online
        return {
            other: ids
            for other, ids in (online | {node: present}).items()
            if ids and (other == node or alive(other))
        }

    def _present(self, players: Iterable[str]) -> tuple[str, ...]:
        if (here := self._here) is None:
            here = self._here = {follower.player for follower in self.followers}
        return tuple([id for id in players if id in here])


def everywhere(online: Online, heartbeat: Heartbeat) -> list[str]:
    """Those who follow the record on any node that is still alive."""
    return [id for node, ids in online.items() if heartbeat.alive(node) for id in ids]
