"""Scenarios that play games from creation to their results.

Redis's memory is the growth of `used_memory`, and a finished duel includes both players' history.
"""

import asyncio
import time
from contextlib import ExitStack

import click

from loadtests.bench.duels import MISSES, Duel, seat_duels
from loadtests.bench.figures import Figures, Target
from loadtests.bench.guessing import Subject, other_version, warmed
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, for_each
from loadtests.processes import Failure

_ROWS = 4
_CHECKPOINTS = 5
_CHURN_TABLES = 100
#: The least that the server accepts: under a second.
_GAME_DAYS = 0.00001
_EXPIRY_SECONDS = 60


async def play_duel(duel: Duel, rows: int) -> None:
    """The word is drawn, so the result counts in both players' statistics."""
    await duel.begin({"mode": "race", "countdown": 0, "max_guesses": rows})
    playing, turn = list(duel.players), 0
    while playing:
        for player in playing.copy():
            reply = await player.call("guess", game=duel.game, word=MISSES[turn])
            # Only the player's own rows can close their board, and only theirs show letters.
            if turn + 1 == rows or b'"%s","marks":"GGGGG"' % MISSES[turn].encode() in reply:
                playing.remove(player)
        turn += 1
    if player.view(reply).status != "finished":
        raise Failure(f"Game {duel.game} did not finish with its last guess")
    await duel.leave()


async def play_all(rig: Rig, duels: list[Duel], games_a_second: float) -> None:
    began = time.perf_counter()

    async def play(number: int) -> None:
        await asyncio.sleep(max(0, began + number / games_a_second - time.perf_counter()))
        await play_duel(duels[number], _ROWS)

    await for_each(range(len(duels)), play)
    await rig.settle()


async def game(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """CPU for a whole duel: create, join, ready, eight guesses, results and leaving."""
    subjects = []
    for name, rig in ({"wordrace": Rig()} | other_version(plan)).items():
        rig.start(stack, plan.fsync)
        subjects.append(Subject(name, rig, duels := await seat_duels(rig, plan.games)))
        await play_all(rig, duels, float("inf"))
    for _, (name, rig, duels) in plan.turns(subjects):
        meter = rig.meter()
        await play_all(rig, duels, plan.rate / (2 * _ROWS))
        used = meter()
        measured = {
            "CPU per whole game, ms": used.nodes / len(duels) * 1000,
            "Redis CPU per whole game, ms": used.redis / len(duels) * 1000,
            "games a second": len(duels) / used.wall,
        }
        figures.add(name, measured)
    figures.compare("CPU per whole game, ms", "wordrace", "other")


async def redis(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Redis's CPU per guess, and its memory per live and per finished duel."""
    subject = await warmed("wordrace", Rig().start(stack, plan.fsync), plan)
    _, rig, duels = subject
    await play_all(rig, duels, float("inf"))
    for number in range(plan.rounds):
        before = rig.redis_bytes()
        cpu = (await subject.at_rate(plan, number))["Redis CPU per guess, µs"]
        live = rig.redis_bytes()
        await for_each(duels, Duel.leave)
        await rig.settle()
        left = rig.redis_bytes()
        await play_all(rig, duels, float("inf"))
        measured = {
            "Redis CPU per guess, µs": cpu,
            "Redis per live duel, bytes": (live - before) / len(duels),
            "Redis per finished duel, bytes": (rig.redis_bytes() - left) / len(duels),
        }
        figures.add("wordrace", measured)


async def churn(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """Process and Redis memory over many games, once they have expired."""
    rig = Rig().start(stack, plan.fsync, game_days=_GAME_DAYS)
    tables = [Duel(await rig.connect(n), await rig.connect(n + 1)) for n in range(_CHURN_TABLES)]
    batch = -(-plan.games // _CHECKPOINTS)

    async def play(table: Duel) -> None:
        for number in numbers:
            if number % 20 == 0:
                await play_duel(table, 1)
            else:
                player = table.players[0]
                id = (await player.play("create", settings={"max_guesses": 1})).id
                guess = player.call("guess", game=id, word=MISSES[0])
                await asyncio.gather(guess, player.call("unwatch", game=id))

    sizes = []
    for checkpoint in range(1, _CHECKPOINTS + 1):
        numbers = iter(range(batch))
        await asyncio.gather(*map(play, tables))
        await _expired(rig)
        nodes, stored = sum(node.resident_bytes() for node in rig.nodes), rig.redis_bytes()
        sizes.append((nodes, stored))
        click.echo(f"  {checkpoint * batch} games played", err=True)
        measured = {"both nodes, MiB": nodes / 2**20, "Redis, MiB": stored / 2**20}
        figures.add(f"after {checkpoint * batch} games", measured)
    # Anything kept for each game would weigh more than these bounds.
    growth = "growth per game, bytes"
    for index, (subject, bound) in enumerate([("both nodes", 32), ("Redis", 8)]):
        grown = sizes[-1][index] - sizes[0][index]
        figures.add(subject, {growth: grown / (batch * (_CHECKPOINTS - 1))})
        figures.judge(subject, growth, Target(bound))


async def _expired(rig: Rig) -> None:
    deadline = time.monotonic() + _EXPIRY_SECONDS
    with rig.store() as store:
        # A scan also makes Redis drop the expired keys that it has not yet come to.
        while kept := [
            key
            for kind in ("game", "job", "history")
            for key in store.scan_iter(f"*:{kind}:*", 10_000)
        ]:
            if time.monotonic() > deadline:
                raise Failure(f"{len(kept)} keys did not expire, such as {kept[0].decode()}")
            await asyncio.sleep(0.3)
    await rig.settle()
