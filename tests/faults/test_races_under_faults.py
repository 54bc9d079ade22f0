"""Bots race through every fault, and the auditor finds nothing."""

import asyncio
import os
import random
import time
from collections import Counter

from tests.faults.auditor import audit_at_rest, lateness
from tests.faults.crowd import gathered
from tests.faults.deployment import deployed
from tests.faults.faults import FAULTS, Faults
from tests.faults.overlap import overlapped
from tests.faults.probe import Probe
from tests.support.long_run import LONG
from tests.support.waiting import eventually
from wordrace_server.live.record import FEW

SEED = int(os.environ.get("WORDRACE_FAULTS_SEED", 1))
KINDS = {"race", "house bot", "rematch", "quick", "daily", "challenge", "match", "out of time"}


if LONG:

    @overlapped(seconds=3000)
    async def test_one_redis_at_length(folder):
        await race_through_faults(folder, "disk", rounds=4, games=5000, tables=2, freezes=(5, 13))

    @overlapped(seconds=3000)
    async def test_a_cluster_at_length(folder):
        await race_through_faults(folder, "cluster", rounds=2, games=2500, freezes=(5, 13))

    @overlapped(seconds=3000)
    async def test_sentinels_at_length(folder):
        await race_through_faults(folder, "sentinels", rounds=4, games=2500, freezes=(5, 13))

    @overlapped(seconds=3000)
    async def test_the_embedded_store_at_length(folder):
        await race_through_faults(folder, "embedded disk", rounds=3, games=2000, freezes=(5, 13))

else:

    @overlapped(seconds=400)
    async def test_no_fault_loses_or_doubles_anything_in_the_embedded_store(folder):
        await race_through_faults(folder, "embedded", rounds=1, games=60, freezes=(4,))

    @overlapped(seconds=400)
    async def test_no_fault_loses_or_doubles_anything(folder):
        await race_through_faults(folder, "one", rounds=1, games=60, freezes=(4,))


async def race_through_faults(folder, store, rounds, games, freezes, tables=1):
    """Each round has every fault once, in a seeded order. At least `games` are played in all."""
    chance, began = random.Random(SEED), time.monotonic()
    plan = [
        fault for _ in range(rounds) for fault in chance.sample(FAULTS[store], len(FAULTS[store]))
    ]
    async with (
        deployed(folder, store=store, house_pace=0.2, queue_patience=10) as deployment,
        gathered(deployment.url, SEED, pace=0.08) as crowd,
    ):
        probe = Probe(deployment, await crowd.bot(), crowd.journal)
        await probe.bot.client.info()  # its imports would hold up the proxies during play
        faults = Faults(deployment, crowd, probe, await crowd.bot(), chance, freezes)
        await crowd.seat(crowd.race, 2, tables=2 * tables)
        await crowd.seat(crowd.race, FEW + 1, tables)  # paced, and its guesses share commits
        await crowd.seat(crowd.house_race, 2, tables)
        await crowd.seat(crowd.abandoned_race, 2)
        await crowd.seat(crowd.quick_match, 1, tables=4 * tables)
        await crowd.seat(crowd.daily, 2)
        await crowd.seat(crowd.challenge, 2)
        await crowd.seat(crowd.match, FEW + 1, tables)
        await crowd.seat(crowd.evening, 3)
        for number, fault in enumerate(plan):
            quota = games * (number + 1) // (len(plan) + 1)
            await eventually(lambda quota=quota: crowd.journal.finished >= quota, 120, "games")
            await faults.spread_the_clients()
            print(f"{time.monotonic() - began:5.1f} s {store}: {fault.__name__}")
            async with asyncio.timeout(120):
                await fault(faults)
            await crowd.connected()
            await crowd.plays_on()
        await eventually(lambda: crowd.journal.finished >= games, 120, "the last games")
        await crowd.stop()
        findings, snapshot = await audit_at_rest(deployment, crowd.journal)

    finished = [stored for stored in snapshot.games.values() if stored.game.status == "finished"]
    kinds = Counter(kind for stored in finished for kind in _kinds(stored.game))
    latest = max(lateness(stored, snapshot.outages) for stored in finished if stored.game.ends_at)
    print(
        f"{store}, seed {SEED}: {time.monotonic() - began:.0f} s,"
        f" {len(crowd.bots)} bots, {len(plan)} faults, {len(snapshot.rounds)} matches,"
        f" {len(finished)} games {dict(kinds)},"
        f" {crowd.journal.acknowledged} acknowledged guesses, {len(findings)} findings."
        f" Slowest: `unavailable` {max(probe.refusal_seconds, default=0):.1f} s,"
        f" exit {max(faults.stop_seconds):.1f} s, end after the clock {latest / 1000:.1f} s"
    )
    assert not findings, "\n".join(map(str, findings[:20]))
    assert kinds.keys() == KINDS
    assert snapshot.latest


def _kinds(game):
    is_of_kind = {
        "race": game.settings.mode == "race" and not game.quick,
        "house bot": any(seat.house and seat.rows for seat in game.seats),
        "rematch": game.round > 1 and not game.match,
        "quick": game.quick and game.rated,
        "daily": game.settings.mode == "daily",
        "challenge": game.challenge,
        "match": game.match,
        "out of time": game.active_at == game.ends_at,
    }
    return [kind for kind, holds in is_of_kind.items() if holds]
