"""Who is in a race or a match: its host, its members, and who is ready, away or barred.

A race and a match differ in how many seats they have, how long they wait and when they begin, and
each words its own refusals. Everything else about coming and going is here.

Somebody is *absent* from when their last socket closes, and *away* once that has lasted for `wait`.
Nobody waits for somebody away. Somebody who never had a socket is never absent, so REST is enough.
"""

from collections.abc import Collection
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

_BARRED_KEPT = 500
#: Somebody who is away is remembered after their seat has gone to another, up to this many.
_SEATLESS_KEPT = 100


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    """A house bot has its strategy in `house`, and takes about `pace` ms over a guess.

    Whoever has `played` a round of a match stays on its roster, even after they have `left`.
    """

    id: str
    name: str
    bot: bool = False
    ready: bool = False
    house: str | None = None
    pace: int = 0
    played: int = 0
    left: bool = False

    def recast(self, kind: "type[M]", ready: bool = False) -> "M":
        """The same player, new to another roster. A house bot is always ready."""
        return kind(self.id, self.name, self.bot, ready or bool(self.house), self.house, self.pace)


M = TypeVar("M", bound=Member)


def house_member(kind: type[M], strategy: str, pace: int) -> M:
    return kind(f"house-{strategy}", strategy.capitalize(), True, True, strategy, pace)


class Roster(Struct, Generic[M], frozen=True, omit_defaults=True, gc=False):
    """A rule that changes nothing returns the roster that it was given."""

    host: str
    members: tuple[M, ...]
    wait: int = 120_000
    #: The host has left. They keep the name, but no powers, until somebody can take over.
    vacant: bool = False
    barred: tuple[str, ...] = ()
    #: When each absent player becomes away.
    absent: dict[str, int] = {}
    away: tuple[str, ...] = ()

    @property
    def staying(self) -> list[M]:
        return [member for member in self.members if not member.left]

    @property
    def present(self) -> list[M]:
        return [m for m in self.members if not m.left and m.id not in self.away]

    @property
    def people(self) -> list[M]:
        """Those present who are not house bots."""
        return [member for member in self.present if not member.house]

    @property
    def ids(self) -> tuple[str, ...]:
        """The host and everybody who has not left, without house bots."""
        ids = [m.id for m in self.members if not (m.house or m.left or m.id == self.host)]
        return (*ids,) if self.vacant else (self.host, *ids)

    def find(self, player: str | None) -> M | None:
        for member in self.members:
            if member.id == player:
                return member
        return None

    def is_member(self, player: str | None) -> bool:
        return (member := self.find(player)) is not None and not member.left

    def is_host(self, player: str | None) -> bool:
        return player == self.host and not self.vacant

    def includes(self, player: str | None) -> bool:
        return self.is_host(player) or self.is_member(player)

    def has(self, player: str | None) -> bool:
        """Whether they are in it, and not away."""
        return self.includes(player) and player not in self.away

    def has_room(self, seats: int) -> bool:
        return len(self.staying) - len(self._yielding()) < seats

    def can_kick(self, player: str | None) -> bool:
        others = (m for m in self.members if m.id != player and m.id not in self.barred)
        return self.is_host(player) and any(others)

    def with_member(self, member: M) -> Self:
        if (before := self.find(member.id)) == member:
            return self
        others = tuple([member if other is before else other for other in self.members])
        return replace(self, members=others if before else (*others, member))

    def new_house_bot(self, kind: type[M], strategy: str, pace: int) -> M:
        bot = first = house_member(kind, strategy, pace)
        copy = 1
        while self.find(bot.id):
            copy += 1
            bot = replace(first, id=f"{first.id}-{copy}", name=f"{first.name} {copy}")
        return bot

    def enrol(self, newcomer: M, seats: int) -> Self:
        """Seat somebody, or seat them again. The caller has seen to it that there is room."""
        roster = self
        if len(self.staying) >= seats:
            # The host's goes last, and the role goes with it.
            longest = min(self._yielding(), key=lambda id: (id == self.host, self.absent[id]))
            roster = replace(self.without([longest]), vacant=self.vacant or longest == self.host)
        before = self.find(newcomer.id)
        member = replace(before, name=newcomer.name, left=False) if before else newcomer
        roster = roster._forget(member.id).with_member(member)
        return replace(roster, vacant=False) if member.id == self.host else roster

    def rename(self, player: str, name: str) -> Self:
        member = self.find(player)
        return self.with_member(replace(member, name=name)) if member else self

    def heard(self, player: str, now: int) -> Self:
        """A command shows that its sender is there, with a socket or without one."""
        if player not in self.absent:
            return self
        roster = self._forget(player)
        return replace(roster, absent=roster.absent | {player: now + self.wait})

    def ready(self, member: M, now: int, ready: bool = True) -> Self:
        return self.heard(member.id, now).with_member(replace(member, ready=ready))

    def unseat(self, player: str) -> Self:
        """Free a seat. A host stays the host."""
        if (member := self.find(player)) is None or member.left:
            return self
        if member.played:
            return self._forget(player).with_member(replace(member, left=True, ready=False))
        others = tuple([other for other in self.members if other is not member])
        return replace(self._forget(player), members=others)

    def leave(self, player: str) -> Self:
        roster = self.unseat(player)
        return replace(roster._forget(player), vacant=True) if self.is_host(player) else roster

    def kick(self, target: str) -> Self:
        if (member := self.find(target)) is None or target in self.barred:
            return self
        roster = self.unseat(target)
        if member.house and not member.played:
            return roster  # its id is free for the next of its kind
        return replace(roster, barred=(*self.barred, target)[-_BARRED_KEPT:])

    def attend(self, were: Collection[str], are: Collection[str], now: int) -> Self:
        """Those with a socket have changed from `were` to `are`."""
        leaving = dict.fromkeys([id for id in were if id not in are], now + self.wait)
        if not (leaving or self.absent):
            return self
        ours = {id: at for id, at in leaving.items() if self.includes(id)}
        absent = {id: at for id, at in (ours | self.absent).items() if id not in are}
        if absent == self.absent:
            return self
        return replace(self, absent=absent, away=tuple([id for id in self.away if id in absent]))

    def overdue(self, now: int) -> tuple[str, ...]:
        return tuple([id for id, at in self.absent.items() if at <= now])

    def advance(self, now: int, handover: int | None) -> Self:
        """Stop waiting for those who are away, and find a host if one is needed.

        A host who is away hands over `handover` ms later, or with None, never.
        """
        away = self.overdue(now)
        roster = self if away == self.away else replace(self, away=away)
        if (at := roster._hands_over_at(handover)) is None or at > now:
            return roster
        # A host without a seat leaves no seat empty.
        roster = roster if roster.find(roster.host) else roster._forget(roster.host)
        return replace(roster, host=roster.people[0].id, vacant=False)

    def deadlines(self, handover: int | None) -> list[int]:
        """The moments at which `advance` will have something to do."""
        going = [at for id, at in self.absent.items() if id not in self.away]
        return [*going, at] if (at := self._hands_over_at(handover)) else going

    def without(self, missing: Collection[str]) -> Self:
        """These have no seat, and are away."""
        members = tuple([member for member in self.members if member.id not in missing])
        absent = self.absent | dict.fromkeys(missing, 0)
        away = tuple([id for id in absent if id in missing or id in self.away])
        roster = replace(self, members=members, absent=absent, away=away)
        for id in [id for id in away if not roster.includes(id)][:-_SEATLESS_KEPT]:
            roster = roster._forget(id)
        return roster

    def _yielding(self) -> list[str]:
        """Whose seats a newcomer may take. Somebody away holds one only if they have played."""
        return [m.id for m in self.staying if m.id in self.away and not m.played]

    def _hands_over_at(self, handover: int | None) -> int | None:
        if self.vacant:
            return 0 if self.people else None
        if handover is None or self.host not in self.away or not self.people:
            return None
        return self.absent[self.host] + handover

    def _forget(self, player: str) -> Self:
        if player not in self.absent:
            return self
        absent = {id: at for id, at in self.absent.items() if id != player}
        return replace(self, absent=absent, away=tuple([id for id in self.away if id != player]))
