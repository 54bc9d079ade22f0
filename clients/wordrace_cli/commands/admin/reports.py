"""What `wordrace admin` prints."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from wordrace_server.services.oversight.leagues import ListedLeague
    from wordrace_server.services.oversight.live_things import LiveThing
    from wordrace_server.services.oversight.nodes import NodeReport
    from wordrace_server.services.oversight.status import Status
    from wordrace_server.store.health import RedisFacts

_NAMES_SHOWN = 3
_DURABILITY = {
    "always": "every write is on disk before it is acknowledged",
    "everysec": "writes reach the disk every second",
    "no": "writes reach the disk when the system chooses",
    "append-only": "it has an append-only file",
    "no-append-only": "it has no append-only file",
    "snapshots": "it is saved from time to time",
    "none": "it saves nothing",
    "unknown": "it does not say how it saves",
}


def as_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode()


def status(found: "Status") -> str:
    parts = {
        "Nodes": [*map(_node, found.nodes)] or ["none"],
        "Redis": [line for facts in found.redis for line in _redis(facts)],
        "Daily": [f"a new word at midnight in the time zone {found.daily_zone}"],
        "Sockets": [f"{found.sockets:,}"],
        "Games": [f"{found.games:,} not over"],
        "Matches": [f"{found.matches:,} not over"],
        "Problems": found.problems or ["none found" if found.unchecked else "none"],
        "Unchecked": found.unchecked,
    }
    return "\n".join(
        f"{'' if number else name:<10}{line}"
        for name, lines in parts.items()
        for number, line in enumerate(lines)
    )


def live_things(things: "list[LiveThing]") -> str:
    lines = [f"{'ID':8}  {'KIND':14}  {'STATUS':9}  {'ROUND':>5}  {'ACTIVE (UTC)':16}  PLAYERS"]
    for thing in things:
        kind = f"match {thing.mode}" if thing.kind == "match" else thing.mode
        more = len(thing.players) - _NAMES_SHOWN
        names = ", ".join(thing.players[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        lines.append(
            f"{thing.id}  {f'in {thing.match}' if thing.match else kind:14}  {thing.status:9}"
            f"  {thing.round:5}  {_time(thing.active_at)}  {names}"
        )
    return "\n".join(lines) if things else "No game or match is being played."


def leagues(found: "list[ListedLeague]") -> list[str]:
    lines = [f"{'ID':8}  MEMBERS  {'OWNER':12}  LOCKED  NAME"]
    for one in found:
        locked = "name" * one.name_locked
        lines.append(f"{one.id}  {one.members:7}  {one.owner_id}  {locked:6}  {one.name}")
    return lines if found else ["No league was found."]


def _node(node: "NodeReport") -> str:
    since = f"since {_time(int(node.id.partition('-')[0]))} UTC"
    where = f"{node.host}, process {node.pid}"
    return f"{where}, version {node.version}, {since}, sockets: {node.sockets:,}"


def _redis(facts: "RedisFacts") -> list[str]:
    what = [facts.address, facts.kind, facts.version, facts.mode]
    lines = [
        " ".join(filter(None, what)) + (f", replicas: {facts.replicas}" if facts.replicas else "")
    ]
    lines.append(f"  {_DURABILITY[facts.durability]}")
    if facts.used_bytes:
        limit = f"of {facts.max_bytes / 2**20:,.1f} MiB" if facts.max_bytes else "with no limit"
        lines.append(f"  it uses {facts.used_bytes / 2**20:,.1f} MiB {limit}")
    return lines


def _time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms / 1000, UTC):%Y-%m-%d %H:%M}"
