"""What the server, the generators and the machine use while a step runs."""

import os
import resource
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import psutil
import redis

from loadtests.capacity.verdict import Usage
from loadtests.processes import LOOPBACK, Process
from loadtests.servers import Servers

_SAMPLE_SECONDS = 1


def cores() -> list[int]:
    """The numbers of those that this process may use."""
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


class _Clocks(NamedTuple):
    """Seconds. `machine` is the busy time of all the cores."""

    wall: float
    machine: float
    processes: dict[Process, float]


class Gauges:
    def __init__(self, servers: Servers, generators: Sequence[Process]) -> None:
        assert servers.redis
        self._nodes, self._redis, self._generators = servers.nodes, servers.redis, generators
        self._server = [*servers.nodes, servers.redis]
        self._client = servers.enter_context(
            redis.Redis(LOOPBACK, servers.redis_port, socket_timeout=15, protocol=2)
        )
        self._client.config_set("latency-monitor-threshold", 1)

    def watch(self, seconds: float) -> Usage:
        """Waits that long, or until memory or open files have run out."""
        self._client.execute_command("LATENCY", "RESET")
        samples = max(1, round(seconds / _SAMPLE_SECONDS))
        clocks = [self._read_clocks()]
        for number in range(1, samples + 1):
            due = clocks[0].wall + seconds * number / samples
            time.sleep(max(seconds / samples / 2, due - time.monotonic()))
            clocks.append(self._read_clocks())
            if (held := self._read_holdings()).exhausted:
                break

        def peak(processes: Sequence[Process]) -> float:
            return max(
                (b.processes[each] - a.processes[each]) / (b.wall - a.wall)
                for a, b in pairwise(clocks)
                for each in processes
            )

        def spent(processes: Sequence[Process]) -> float:
            return sum(clocks[-1].processes[each] - clocks[0].processes[each] for each in processes)

        ours = spent([*self._server, *self._generators])
        total = max(ours, clocks[-1].machine - clocks[0].machine) or 1
        busiest = max((b.machine - a.machine) / (b.wall - a.wall) for a, b in pairwise(clocks))
        return replace(
            held,
            node_cpu=peak(self._nodes),
            redis_cpu=peak([self._redis]),
            generator_cpu=peak(self._generators),
            machine_cpu=min(1, busiest / len(cores())),
            node_share=spent(self._nodes) / total,
            redis_share=spent([self._redis]) / total,
            generator_share=spent(self._generators) / total,
            other_share=1 - ours / total,
            slowest_disk_ms=self._slowest_disk_ms(),
        )

    def _read_clocks(self) -> _Clocks:
        each_core = psutil.cpu_times(percpu=True)
        # A host's neighbours on a virtual machine, `steal`, count as other programs.
        busy = ("user", "nice", "system", "irq", "softirq", "steal")
        machine = sum(getattr(each_core[core], name, 0) for core in cores() for name in busy)
        processes = {each: each.cpu_seconds() for each in (*self._server, *self._generators)}
        return _Clocks(time.monotonic(), machine, processes)

    def _read_holdings(self) -> Usage:
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)  # which the children inherit
        return Usage(
            server_files=max(each.open_files() for each in self._server) / limit,
            generator_files=max(each.open_files() for each in self._generators) / limit,
            memory=psutil.virtual_memory().percent / 100,
            server_bytes=sum(each.resident_bytes() for each in self._server),
            generator_bytes=sum(each.resident_bytes() for each in self._generators),
        )

    def _slowest_disk_ms(self) -> float:
        events = self._client.execute_command("LATENCY", "LATEST")
        return float(max((event[3] for event in events if event[0].startswith(b"aof-")), default=0))
