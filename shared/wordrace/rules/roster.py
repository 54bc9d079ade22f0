"""Who is in a race or a match: its host, its members, and who is ready, away or barred.

A race and a match differ in how many seats they have, how long they wait and when they begin, and
each words its own refusals. Everything else about coming and going is here.

Somebody is *absent* from when their last socket closes, and *away* once that has lasted for `wait`.
Nobody waits for somebody away. Somebody who never had a socket is never absent, so REST is enough.

Whoever becomes host because the host is away only *stands in*, until the host is back.
"""

from collections.abc import Collection
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wordrace.refusals import Forbidden
from wordrace.rules.names import (
    DELETED,
    NamedBy,
    Renamer,
    free_number,
    likeness,
    numbered,
    overrides,
)

_BARRED_KEPT = 500
#: A host can let the latest of those whom they removed back in by name.
_REMOVED_KEPT = 30
#: Somebody who is away is remembered after their seat has gone to another, up to this many.
_SEATLESS_KEPT = 100


class Member(Struct, frozen=True, omit_defaults=True, gc=False):
    """A house bot has its strategy in `house`, and takes about `pace` ms over a guess.

    A `resident` is somebody's bot that the host has added. Like a house bot it is always ready,
    never hosts, and is no company.
    Whoever has `played` a round of a match stays on its roster, even after they have `left`.
    A `name` ends in a `number` if it looked like another's. One that was chosen for this
    roster alone is `named_by` the member or by the host.
    """

    id: str
    name: str
    bot: bool = False
    ready: bool = False
    house: str | None = None
    pace: int = 0
    played: int = 0
    left: bool = False
    number: int = 0
    named_by: NamedBy = None
    resident: bool = False

    @property
    def is_added(self) -> bool:
        """Whether it is a bot that the host has put here."""
        return self.resident or self.house is not None

    def recast(self, kind: "type[M]", ready: bool = False) -> "M":
        """The same player, new to another roster. A bot that was added is always ready."""
        fresh = kind(self.id, self.name, self.bot, ready or self.is_added, self.house, self.pace)
        return replace(fresh, number=self.number, named_by=self.named_by, resident=self.resident)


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
    #: The real host, while `host` only stands in.
    stands_in_for: str | None = None
    #: The names of those who are barred and have no place among the members.
    removed: dict[str, str] = {}
    #: When a resident was last added.
    invited_at: int = 0

    @property
    def real_host(self) -> str | None:
        return self.stands_in_for or (None if self.vacant else self.host)

    @property
    def readmissible(self) -> dict[str, str]:
        """The names of those who are barred, as far as they are known."""
        names = self.removed | {member.id: member.name for member in self.members}
        return {id: names[id] for id in self.barred if id in names}

    @property
    def staying(self) -> list[M]:
        return [member for member in self.members if not member.left]

    @property
    def present(self) -> list[M]:
        return [m for m in self.members if not m.left and m.id not in self.away]

    @property
    def people(self) -> list[M]:
        """Those present whom the host has not added."""
        return [member for member in self.present if not member.is_added]

    @property
    def ids(self) -> tuple[str, ...]:
        """The host and everybody who has not left, without house bots."""
        ids = [m.id for m in self.members if not (m.house or m.left or m.id == self.host)]
        return (*ids,) if self.vacant else (self.host, *ids)

    @property
    def named(self) -> set[str]:
        """Everybody whom a change of name or a deletion concerns."""
        members = (member.id for member in self.members if not member.house)
        return {self.host, self.stands_in_for or self.host, *members, *self.removed}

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
        safe = (player, self.stands_in_for, *self.barred)
        return self.is_host(player) and any(m.id not in safe for m in self.members)

    def require_not_real_host(self, target: str) -> None:
        if target == self.stands_in_for:
            raise Forbidden("You are only standing in for that player", reason="standing_in_for")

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
            longest = min(self._yielding(), key=lambda id: (id == self.real_host, self.absent[id]))
            roster = self.without([longest])
            if longest == self.host:
                roster = replace(roster, vacant=True, stands_in_for=self.real_host)
        if before := self.find(id := newcomer.id):
            roster = roster.with_member(
                replace(before, left=False, resident=newcomer.resident)
            ).rename(id, newcomer.name, newcomer.named_by)
        else:
            roster = roster.with_member(roster._called(newcomer, newcomer.name))
        roster = roster._forget(id)
        return replace(roster, vacant=False) if id == self.host else roster

    def rename(self, player: str, name: str, by: Renamer = None) -> Self:
        """Without `by`, it is the player's name everywhere."""
        if player in self.removed and self.removed[player] != name:
            return replace(self, removed=self.removed | {player: name})
        member = self.find(player)
        if member and name == DELETED:
            return self.with_member(replace(member, name=name, number=0, named_by=None))
        if member is None or not overrides(by, member.named_by):
            return self
        # Nobody's number changes during an evening, even if their namesake has gone.
        earlier = (likeness(other.name) for other in self.members[: self.members.index(member)])
        if numbered(name, member.number) != member.name or likeness(member.name) in earlier:
            member = self._called(member, name)
        return self.with_member(replace(member, named_by=None if by == "admin" else by))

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
        if member.played or member.named_by == "host":  # or leaving would shed that name
            return self._forget(player).with_member(replace(member, left=True, ready=False))
        others = tuple([other for other in self.members if other is not member])
        return replace(self._forget(player), members=others)

    def leave(self, player: str) -> Self:
        roster = self.unseat(player)
        if player == self.stands_in_for:
            roster = replace(roster, stands_in_for=None)
        return replace(roster._forget(player), vacant=True) if self.is_host(player) else roster

    def kick(self, target: str) -> Self:
        if (member := self.find(target)) is None or target in self.barred:
            return self
        self.require_not_real_host(target)
        roster = self.unseat(target)
        if member.is_added and not member.played:
            return roster  # only the host can bring it back
        return roster.barring({target: member.name})

    def barring(self, names: dict[str, str]) -> Self:
        barred = (*dict.fromkeys([*self.barred, *names]),)[-_BARRED_KEPT:]
        removed = [(id, name) for id, name in (self.removed | names).items() if not self.find(id)]
        return replace(self, barred=barred, removed=dict(removed[-_REMOVED_KEPT:]))

    def readmit(self, target: str) -> Self:
        """They may come in again. Until they do they count as away, so no lock keeps them out."""
        if target not in self.barred:
            return self
        roster = replace(
            self,
            barred=tuple([id for id in self.barred if id != target]),
            removed={id: name for id, name in self.removed.items() if id != target},
        )
        return roster if self.find(target) else roster.without([target])

    def restored(self) -> Self:
        """The real host is back."""
        if self.stands_in_for is None:
            return self
        roster = self._forget(self.stands_in_for) if self.stands_in_for in self.away else self
        return replace(roster, host=self.stands_in_for, vacant=False, stands_in_for=None)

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
        if roster.stands_in_for not in away and roster.is_member(roster.stands_in_for):
            return roster.restored()
        if (at := roster._hands_over_at(handover)) is None or at > now:
            return roster
        # A host without a seat leaves no seat empty.
        roster = roster if roster.find(roster.host) else roster._forget(roster.host)
        return replace(roster, host=roster.people[0].id, vacant=False, stands_in_for=self.real_host)

    def deadlines(self, handover: int | None) -> list[int]:
        """The moments at which `advance` will have something to do."""
        going = [at for id, at in self.absent.items() if id not in self.away]
        return [*going, at] if (at := self._hands_over_at(handover)) else going

    def awaiting(self, resident: str, now: int) -> Self:
        """A resident that has just been seated is absent until its socket follows."""
        absent = self.absent | {resident: now + self.wait}
        return replace(self, absent=absent, invited_at=now)

    def dismissal_at(self, active_at: int, patience: int) -> int | None:
        """When the residents leave, so that they are free for others.

        That is once everybody else has been absent for `patience`, or idle for five times as long.
        """
        if not (residents := [m.id for m in self.members if m.resident and not m.left]):
            return None
        idle_at = max(active_at, self.invited_at) + 5 * patience
        gone = [self.absent.get(id, idle_at + self.wait) for id in self.ids if id not in residents]
        return min(idle_at, max(max(gone, default=0) - self.wait, self.invited_at) + patience)

    def without(self, missing: Collection[str]) -> Self:
        """These have no seat, and are away."""
        members = tuple([member for member in self.members if member.id not in missing])
        absent = self.absent | dict.fromkeys(missing, 0)
        away = tuple([id for id in absent if id in missing or id in self.away])
        roster = replace(self, members=members, absent=absent, away=away)
        for id in [id for id in away if not roster.includes(id)][:-_SEATLESS_KEPT]:
            roster = roster._forget(id)
        return roster

    def _called(self, member: M, name: str) -> M:
        """The member under this name, with a number if it looks like another's."""
        others = [other.name for other in self.members if other.id != member.id]
        number = free_number(name, others)
        shown = numbered(name, number)
        return member if shown == member.name else replace(member, name=shown, number=number)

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
