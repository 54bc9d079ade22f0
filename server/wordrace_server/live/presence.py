"""Who follows a record on this node, and what the record should say about that."""

from collections.abc import Iterable
from typing import Any, Protocol

from wordrace_server.store.heartbeat import Heartbeat

#: For each node, the record's players whose sockets follow it there.
Online = dict[str, tuple[str, ...]]


class Follower(Protocol):
    player: str | None

    def push(self, record: Any) -> None: ...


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

    def corrected(self, online: Online, players: Iterable[str]) -> Online:
        """`online` itself if it is right about this node, or else what it should be."""
        if (here := self._here) is None:
            here = self._here = {follower.player for follower in self.followers}
        node, present = self._heartbeat.node, tuple([id for id in players if id in here])
        if online.get(node, ()) == present:
            return online
        online = online | {node: present}
        return {node: ids for node, ids in online.items() if ids and self._heartbeat.alive(node)}

    def everywhere(self, online: Online) -> list[str]:
        """Those who follow the record on any node that is still alive."""
        return [id for node, ids in online.items() if self._heartbeat.alive(node) for id in ids]
