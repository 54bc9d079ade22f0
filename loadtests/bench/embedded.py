"""The embedded store with many finished games: its start, the time of a guess, and its stop.

What a few real duels leave behind is copied under new ids, players and all. Each round starts a
server on that data, sends one guess at a time, and stops it.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter

import msgspec

from loadtests.bench.clients import Client
from loadtests.bench.duels import MISSES, MOST_ROWS, Duel
from loadtests.bench.figures import Figures, Target, percentile
from loadtests.bench.plan import Plan
from loadtests.bench.rig import Rig, embedded_folder, for_each
from loadtests.bench.whole_games import play_duel
from loadtests.processes import Failure
from wordrace_server.store import backup
from wordrace_server.store.records import GAME, PLAYER

_READY = "server ready, s"
#: The sample that is played: each player has one quick match, and the rest are duels with a friend.
_PAIRS, _GAMES_EACH, _ROWS = 2, 20, 4
_PAUSE_SECONDS = 0.01


async def embedded(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """The embedded store with 40,000 finished duels: start, guesses, and stop."""
    folder = stack.enter_context(Rig()).folder
    with Rig() as rig:
        rig.start_nodes(count=1, settings={"data_dir": embedded_folder(folder / "sample")})
        rig.watch_over()
        await play_sample(rig)
    _wordrace("backup", sample := folder / "sample.jsonl", folder / "sample")
    with (full := folder / "full.jsonl").open("wb") as output:
        writer = backup.Writer(output)
        for record in copies(list(backup.read(sample)), plan.games):
            writer.add(record)
        writer.finish()
    _wordrace("restore", full, embedded_folder(folder / "full"))
    data = folder / "data"
    for _ in range(plan.rounds):
        shutil.rmtree(data, ignore_errors=True)
        shutil.copytree(folder / "full", data)
        os.sync()  # or the server's first write would wait for this copy
        with Rig() as rig:
            began = perf_counter()
            rig.start_nodes(count=1, settings={"data_dir": data})
            ready = perf_counter() - began
            rig.watch_over()
            meter, started = rig.meter(), rig.nodes[0].cpu_seconds()
            waits = await _guess_steadily(rig, plan.seconds)
            used = meter()
            memory = rig.nodes[0].resident_bytes()
            began = perf_counter()
        measured = {
            _READY: ready,
            "CPU until ready, s": started,
            "CPU per guess, ms": used.nodes / len(waits) * 1000,
            "guess to reply, p50 ms": percentile(waits, 50) * 1000,
            "guess to reply, p99 ms": percentile(waits, 99) * 1000,
            "guess to reply, longest ms": max(waits) * 1000,
            "server stopped, s": perf_counter() - began,
            "memory, MiB": memory / 2**20,
            "file, MiB": sum(file.stat().st_size for file in data.rglob("*")) / 2**20,
        }
        figures.add("embedded", measured)
    _wordrace("backup", kept := folder / "kept.jsonl", data)
    if backup.check(kept) <= backup.check(full):
        raise Failure("The embedded store did not save both its old records and the new ones")
    figures.judge("embedded", _READY, Target(5, 2))


def _wordrace(command: str, file: Path, data: Path) -> None:
    arguments = [sys.executable, "-m", "wordrace_cli", command, file, "--data-dir", data]
    done = subprocess.run(arguments, capture_output=True, text=True)  # type: ignore[arg-type]
    if done.returncode:
        raise Failure(done.stderr)


async def play_sample(rig: Rig) -> None:
    async def play(duel: Duel) -> None:
        await asyncio.gather(*map(_play_quick_match, duel.players))
        for _ in range(_GAMES_EACH - 1):
            await play_duel(duel, _ROWS)

    await for_each([Duel(await rig.connect(0), await rig.connect(0)) for _ in range(_PAIRS)], play)
    await rig.settle()


async def _play_quick_match(player: Client) -> None:
    views: asyncio.Queue[bytes] = asyncio.Queue()
    player.listener = lambda text, _: views.put_nowait(text)
    await player.call("queue")
    while (view := player.view(await views.get())).status != "playing":
        pass
    await player.call("guess", game=view.id, word=MISSES[0])
    await player.call("resign", game=view.id)
    while player.view(await views.get()).status != "finished":
        pass
    player.listener = None


def copies(sample: list[backup.Record], games: int) -> Iterator[backup.Record]:
    """The sample, and then its players and games, with all that they own, under new ids."""
    ids = {record.id for record in sample if record.kind in (GAME.name, PLAYER.name)}
    played = sum(record.kind == GAME.name for record in sample)
    own = [msgspec.json.encode(r) for r in sample if r.id in ids]
    names = re.compile(b"(%s)" % "|".join(map(re.escape, ids)).encode())
    lines = [names.split(line) for line in own]
    yield from sample
    for copy in range(1, -(-games // played)):
        new = {id.encode(): _renamed(id, copy * len(ids) + n) for n, id in enumerate(ids)}
        for parts in lines:
            yield msgspec.json.decode(b"".join(map(new.get, parts, parts)), type=backup.Record)


def _renamed(id: str, number: int) -> bytes:
    return str(number).zfill(len(id)).encode()


async def _guess_steadily(rig: Rig, seconds: float) -> list[float]:
    """One guess at a time, so a stall of the server shows as one long wait."""
    duel = Duel(await rig.connect(0), await rig.connect(0))
    waits, end = [], perf_counter() + seconds
    while perf_counter() < end:
        await duel.begin()
        for word in MISSES[:MOST_ROWS]:
            await asyncio.sleep(_PAUSE_SECONDS)
            began = perf_counter()
            await duel.players[0].call("guess", game=duel.game, word=word)
            waits.append(perf_counter() - began)
    return waits
