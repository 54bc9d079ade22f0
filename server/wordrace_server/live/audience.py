"""The sockets that follow one record on this node, and what the record should say about them."""

from itertools import chain
from typing import Any

from wordrace.rules.roster import Roster
from wordrace_server.live.pacing import Follower, Pace
from wordrace_server.store.heartbeat import Heartbeat

#: For each node, the record's players whose sockets follow it there.
Online = dict[str, tuple[str, ...]]


class Audience:
    __slots__ = ("_heartbeat", "_here", "followers", "listed", "mending", "pace")

    def __init__(self, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        self._here: set[str] | None = None
        self.followers: dict[Follower, None] = {}
        #: The record's `online`, for as long as that is known to be right. Only a socket or a node
        #: that comes or goes can make it wrong, so no other change needs to look into it.
        self.listed: Online | None = None
        #: Whether a commit is under way to put it right.
        self.mending = False
        self.pace: Pace | None = None

    def add(self, follower: Follower) -> None:
        self.followers[follower] = self._here = self.listed = None

    def remove(self, follower: Follower) -> None:
        self.followers.pop(follower, None)
        self._here = self.listed = None

    def corrected(self, online: Online, roster: Roster[Any]) -> Online:
        """`online` itself, unless it is wrong about this node or lists one that has died."""
        if (here := self._here) is None:
            here = self._here = {each.player for each in self.followers if each.player}
        node, living = self._heartbeat.node, self._heartbeat.living(online)
        present = tuple(sorted(here.intersection(roster.ids))) if here else ()
        if living is not online or online.get(node, ()) != present:
            return {other: ids for other, ids in (living | {node: present}).items() if ids}
        # A spectator may take a seat with any change, and only followed records hear of nodes.
        if self.followers and len(present) == len(here):
            self.listed = online
        return online


def everywhere(online: Online, heartbeat: Heartbeat) -> set[str]:
    """Those who follow the record on any node that is still alive."""
    return {*chain(*heartbeat.living(online).values())}
