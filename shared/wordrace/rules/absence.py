"""Who has no socket. Somebody who never had one is never absent, so REST alone is enough."""

from collections.abc import Collection

#: For each player whose last socket has closed, the time from which nobody waits for them.
Absent = dict[str, int]


def absences(absent: Absent, were: Collection[str], are: Collection[str], until: int) -> Absent:
    """After the players with a socket have changed from `were` to `are`."""
    return {id: at for id, at in (dict.fromkeys(were, until) | absent).items() if id not in are}


def overdue(absent: Absent, now: int) -> tuple[str, ...]:
    return tuple([id for id, at in absent.items() if at <= now])
