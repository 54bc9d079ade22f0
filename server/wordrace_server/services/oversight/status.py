"""The state of a whole deployment, and anything that is wrong with it."""

from collections import Counter

from msgspec import Struct

from wordrace_server.services.oversight.live_things import LiveThings
from wordrace_server.services.oversight.nodes import NodeReport, disagreements, running_nodes
from wordrace_server.store.commits import Store
from wordrace_server.store.continuity import loss_notice
from wordrace_server.store.health import RedisFacts, redis_facts, storage_problems
from wordrace_server.store.records import BITTEN, IDENTITY
from wordrace_server.store.restoring import unfinished_restore

#: A running node acts on a timer within a second or two.
_OVERDUE_MS = 30_000


class Status(Struct, frozen=True, kw_only=True):
    nodes: list[NodeReport]
    redis: list[RedisFacts]
    daily_zone: str
    sockets: int
    games: int
    matches: int
    problems: list[str]
    unchecked: list[str]


async def status(store: Store, live: LiveThings) -> Status:
    nodes, redis, now = await running_nodes(store), await redis_facts(store), store.now()
    problems = [] if nodes else ["No server is running."]
    problems += await storage_problems(store)
    problems += [problem for facts in redis for problem in facts.problems]
    problems += disagreements(node.daily for node in nodes)
    if len({node.version for node in nodes}) > 1:
        problems.append("The nodes have different versions. Finish the upgrade.")
    if advice := await unfinished_restore(store):
        problems.append(f"{advice}.")
    if notice := loss_notice(identity := await store.read(IDENTITY, "")):
        problems.append(notice)
    if nodes and (late := await store.due(now - _OVERDUE_MS, -1)):
        problems.append(f"Clocks or results are overdue: {len(late):,}. See the nodes' logs.")
    for limit in await BITTEN.held(store):
        problems.append(
            f"{limit} has refused somebody in the last hour. Raise it if that was wrong."
        )
    kinds = Counter(thing.kind for thing in await live.listing())
    return Status(
        nodes=nodes,
        redis=redis,
        daily_zone=(identity and identity.zone) or "UTC",
        sockets=sum(node.sockets for node in nodes),
        games=kinds["game"],
        matches=kinds["match"],
        problems=problems,
        unchecked=[line for facts in redis for line in facts.unchecked],
    )
