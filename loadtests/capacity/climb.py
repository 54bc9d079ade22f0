"""Raising the load, one step at a time."""

import time
from collections import Counter
from collections.abc import Callable, Iterator

import psutil
from redis import RedisError

from loadtests.bench.figures import percentile
from loadtests.capacity.crowd import Crowd, GeneratorStopped
from loadtests.capacity.gauges import Gauges
from loadtests.capacity.plan import Plan, loads, players_in
from loadtests.capacity.verdict import Step
from loadtests.processes import Failure
from loadtests.servers import Servers

Measure = Callable[[Counter[str]], Step]


def climb(
    plan: Plan, measure: Measure, clock: Callable[[], float] = time.monotonic
) -> Iterator[Step]:
    """A step that is only slow is measured again, so that one hiccup does not end the run."""
    last_start = clock() + plan.max_seconds - plan.ramp - plan.window
    for users in loads(plan.mix, plan.start, plan.growth, plan.max_players):
        yield (step := measure(users))
        if not step.holds(plan.p99) and not step.broken and clock() <= last_start:
            yield (step := measure(users))
        if not step.holds(plan.p99) or clock() > last_start:
            return


class Rig:
    """Redis, nodes and generators, which stop when `servers` does."""

    def __init__(self, servers: Servers, plan: Plan) -> None:
        self._servers, self._plan = servers, plan
        servers.start_redis(plan.fsync)
        servers.start_nodes(count=plan.nodes)
        self._crowd = Crowd(servers, plan)
        self._gauges = Gauges(servers, self._crowd.processes)

    def measure(self, users: Counter[str]) -> Step:
        try:
            try:
                return self._measure(users)
            except (OSError, psutil.Error, RedisError) as error:
                self._check()
                raise Failure(f"a process could not be measured: {error}") from None
        except Failure as failure:
            stopped = isinstance(failure, GeneratorStopped)
            return Step(
                players=players_in(users), failures={str(failure): 1}, generator_stopped=stopped
            )

    def _measure(self, users: Counter[str]) -> Step:
        """While the newcomers arrive, only failures count."""
        earlier = self._crowd.grow_to(users, self._plan.ramp / 2)
        usage = self._gauges.watch(self._plan.ramp)
        earlier += self._crowd.tally()
        failures = Counter(what for each in earlier for what in each.failures)
        if usage.exhausted:
            return Step(players=players_in(users), failures=dict(failures), usage=usage)
        began = time.monotonic()
        usage = self._gauges.watch(self._plan.window)
        tallies, seconds = self._crowd.tally(), time.monotonic() - began
        if not usage.exhausted:  # which would explain any traceback
            self._check()
        waits = {
            kind: [ms for each in tallies for ms in each.waits.get(kind, ())] for kind in users
        }
        guesses = sum(each.guesses for each in tallies)
        failures.update(what for each in tallies for what in each.failures)
        if not guesses:
            failures["no guess was answered. Is --window too short for --think?"] += 1
        return Step(
            players=players_in(users),
            p99_ms={kind: _p99(times) for kind, times in waits.items() if times},
            guesses_a_second=guesses / seconds,
            failures=dict(failures.most_common()),
            generator_lag_ms=max(_p99(each.lags) for each in tallies),
            usage=usage,
        )

    def _check(self) -> None:
        self._servers.check()
        self._crowd.check()


def _p99(times: list[float]) -> float:
    return percentile(times, 99) if times else 0
