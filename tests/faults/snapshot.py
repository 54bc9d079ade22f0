"""What is stored, read straight from Redis. Any read through a node would repair what it finds."""

from dataclasses import dataclass

import msgspec

from tests.faults.deployment import KEYS, now_ms
from wordrace.protocol import PastGame
from wordrace_server.store.records import (
    CAREER,
    GAME,
    HISTORY,
    JOB,
    LATEST,
    MATCH,
    RATING,
    ROUNDS,
    TALLY,
)


@dataclass
class Snapshot:
    """Each dictionary is by id."""

    taken_at: int
    games: dict
    tallies: dict
    ratings: dict
    careers: dict
    histories: dict
    jobs: dict
    matches: dict
    latest: dict
    #: The results of each match, by round.
    rounds: dict
    #: By `KIND:ID`.
    due: dict
    outages: list


async def take_snapshot(deployment):
    taken_at = now_ms()
    kinds = GAME, TALLY, RATING, CAREER, JOB, MATCH, LATEST
    documents = {kind.name: (kind, {}) for kind in kinds}
    histories, rounds, due = {}, {}, {}
    for primary in deployment.primaries:
        keys = [key.decode() for key in await primary.direct.keys(KEYS.pattern("*"))]
        reads, wanted = primary.direct.pipeline(transaction=False), []
        for key in keys:
            kind, id = KEYS.parse(key)
            if kind in documents:
                reads.get(key)
            elif kind == ROUNDS.name:
                reads.hgetall(key)
            elif kind in (HISTORY.name, "due"):
                reads.zrange(key, 0, -1, withscores=True)
            else:
                continue
            wanted.append((kind, id))
        for (kind, id), value in zip(wanted, await reads.execute(), strict=True):
            if kind == HISTORY.name:
                entries = (entry.partition(b" ")[2] for entry, _ in value)
                histories[id] = [msgspec.json.decode(entry, type=PastGame) for entry in entries]
            elif kind == ROUNDS.name:
                rounds[id] = ROUNDS.imported(*ROUNDS.exported(value.items()))
            elif kind == "due":
                due |= {member.decode(): int(at) for member, at in value}
            elif value:
                documents[kind][1][id] = documents[kind][0].decode(value)
    games, tallies, ratings, careers, jobs, matches, latest = (got for _, got in documents.values())
    return Snapshot(
        taken_at,
        games,
        tallies,
        ratings,
        careers,
        histories,
        jobs,
        matches,
        latest,
        rounds,
        due,
        deployment.outages,
    )
