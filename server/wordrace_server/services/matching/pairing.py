"""Who meets whom in quick match. Pure: each node runs it on the stored queue, and commits.

A node pairs two of its own tickets at once. For a rival on another node it only asks, and that
node makes the match, so nobody is matched after they have gone, even with their node.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from wordrace_server.store.records import Ticket

#: Ratings may differ by this much at once, and by `_WIDEST` more as patience runs out; then by any.
_NARROWEST, _WIDEST = 150, 600
#: A node that has not confirmed within this long is taken to be dead or frozen.
ANSWER_MS = 1500

Pair = tuple[Ticket, Ticket | None]


def merge(
    tickets: Iterable[Ticket], own: dict[str, Ticket], node: str, alive: Callable[[str], bool]
) -> dict[str, Ticket]:
    """The stored tickets by player, corrected by who waits here and by which nodes live."""
    merged = {}
    for ticket in tickets:
        id = ticket.player.id
        holders = {holder for holder in ticket.holders if holder[0] != node and alive(holder[0])}
        if mine := own.get(id):
            if not holders or mine.house_bot or node not in ticket.nodes:
                ticket = replace(ticket, bots=mine.bots, house_bot=mine.house_bot)
            ticket = replace(ticket, silent=False)
            holders.update(mine.holders)
        if holders:
            merged[id] = replace(ticket, holders=tuple(sorted(holders)))
    return merged | {id: ticket for id, ticket in own.items() if id not in merged}


def pair(tickets: dict[str, Ticket], node: str, now: int, patience_ms: int) -> list[Pair]:
    """Take the pairs that `node` can make out of `tickets`. A rival of None means a house bot."""
    pairs: list[Pair] = []

    def take(ticket: Ticket, rival: Ticket | None) -> None:
        pairs.append((ticket, rival))
        del tickets[ticket.player.id]
        if rival:
            del tickets[rival.player.id]

    for id in list(tickets):
        if (asker := tickets.get(id)) is None or asker.asked is None:
            continue
        rival = tickets.get(asker.asked)
        late = now - asker.asked_at > ANSWER_MS
        if rival and not late and node in rival.nodes and _willing(asker, rival):
            take(asker, rival)
        elif rival is None or late:
            tickets[id] = replace(asker, asked=None, asked_at=0)
            if rival and node not in rival.nodes:
                tickets[rival.player.id] = replace(rival, silent=True)

    busy = {id for t in tickets.values() if t.asked for id in (t.player.id, t.asked)}
    for id in list(tickets):
        ticket = tickets.get(id)
        if ticket is None or node not in ticket.nodes or id in busy:
            continue
        free = [t for other, t in tickets.items() if other != id and other not in busy]
        rivals = [t for t in free if not t.silent and _suits(ticket, t, now, patience_ms)]
        if rivals:
            rival = _closest(ticket, rivals)
            if node in rival.nodes:
                take(ticket, rival)
            else:
                tickets[id] = replace(ticket, asked=rival.player.id, asked_at=now)
                busy |= {id, rival.player.id}
        elif ticket.house_bot or (ticket.player.bot and _out_of_patience(ticket, now, patience_ms)):
            take(ticket, None)
    return pairs


def _closest(ticket: Ticket, rivals: list[Ticket]) -> Ticket:
    return min(
        rivals, key=lambda t: (t.player.bot != ticket.player.bot, abs(t.skill - ticket.skill))
    )


def _willing(one: Ticket, other: Ticket) -> bool:
    if one.house_bot or other.house_bot:
        return False
    return one.player.bot == other.player.bot or (other.bots if one.player.bot else one.bots)


def _suits(one: Ticket, other: Ticket, now: int, patience_ms: int) -> bool:
    waited = max(_waited(one, now, patience_ms), _waited(other, now, patience_ms))
    close = waited >= 1 or abs(one.skill - other.skill) <= _NARROWEST + _WIDEST * waited
    return close and _willing(one, other)


def _out_of_patience(ticket: Ticket, now: int, patience_ms: int) -> bool:
    return _waited(ticket, now, patience_ms) >= 1


def _waited(ticket: Ticket, now: int, patience_ms: int) -> float:
    """The share of its patience that a ticket has used. A bot has a fifth of a person's."""
    return (now - ticket.since) * (5 if ticket.player.bot else 1) / patience_ms
