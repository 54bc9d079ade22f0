"""The steps and the verdict of `make capacity`. test_locust.py has its real run."""

import itertools

import pytest

from loadtests.capacity.climb import climb
from loadtests.capacity.plan import DEFAULT_MIX, Plan, loads, players_in, read_mix
from loadtests.capacity.verdict import Cause, Step, Usage, judge

LIMIT = 250
WRONG = {"final view: wrong mark": 2}


def step(players=200, ms=600, failures=None, lag=0, stopped=False, **usage):
    return Step(
        players=players,
        p99_ms={"Racers": 1, "Classroom": ms},
        failures=failures or {},
        generator_lag_ms=lag,
        generator_stopped=stopped,
        usage=Usage(**usage),
    )


def shared(node, redis, generator, other):
    shares = {"node_share": node, "redis_share": redis, "generator_share": generator}
    return step(machine_cpu=0.97, other_share=other, **shares)


@pytest.mark.parametrize(
    ("last", "cause", "lower_bound"),
    [
        (step(node_cpu=0.95, redis_cpu=0.4), Cause.NODES, False),
        (step(node_cpu=0.9, redis_cpu=0.99), Cause.REDIS, False),
        (step(slowest_disk_ms=300), Cause.DISK, False),
        (step(slowest_disk_ms=20, node_cpu=0.5), Cause.UNKNOWN, False),
        (step(generator_cpu=0.95), Cause.GENERATOR, True),
        (step(lag=400), Cause.GENERATOR, True),
        # Both are busy: the generator is blamed only if it was late enough to matter.
        (step(generator_cpu=0.95, node_cpu=0.95, lag=400), Cause.GENERATOR, True),
        (step(generator_cpu=0.9, node_cpu=0.95, lag=5), Cause.NODES, False),
        (shared(0.5, 0.1, 0.35, 0.05), Cause.GENERATOR, True),
        (shared(0.7, 0.15, 0.1, 0.05), Cause.NODES, False),
        (shared(0.3, 0.5, 0.15, 0.05), Cause.REDIS, False),
        (shared(0.2, 0.05, 0.15, 0.6), Cause.OTHERS, True),
        (step(ms=9, memory=0.96, server_bytes=9, generator_bytes=1), Cause.MEMORY, False),
        (step(ms=9, memory=0.96, server_bytes=5, generator_bytes=5), Cause.GENERATOR, True),
        (step(server_files=1, failures=WRONG), Cause.FILES, False),
        (step(generator_files=1, failures=WRONG), Cause.GENERATOR, True),
        (step(ms=0, stopped=True), Cause.GENERATOR, True),
        (step(ms=9, failures=WRONG, node_cpu=0.95), Cause.ERRORS, False),
        (step(failures=WRONG), Cause.ERRORS, False),
        (step(failures=WRONG, node_cpu=0.95), Cause.NODES, False),
    ],
)
def test_what_gave_out(last, cause, lower_bound):
    verdict = judge([step(50, 10), step(100, LIMIT), last], LIMIT, "--max-players")
    assert (verdict.players, verdict.cause, verdict.lower_bound) == (100, cause, lower_bound)
    assert ("lower bound" in verdict.text) == ("at least 100" in verdict.text) == lower_bound
    assert cause in verdict.text
    assert ("wrong mark" in verdict.text) == bool(last.failures)


def test_a_run_that_reaches_its_ceiling_gives_a_lower_bound():
    steps = [step(50, 9), step(100, 900, redis_cpu=1), step(100, 20, node_cpu=1)]
    verdict = judge(steps, LIMIT, "--max-seconds")
    assert (verdict.players, verdict.cause, verdict.lower_bound) == (100, Cause.CEILING, True)
    assert "reached --max-seconds" in verdict.text
    assert "second try, after a p99 of 900 ms. What gave out then: Redis's CPU" in verdict.text
    assert "second try" not in judge(steps[::2], LIMIT, "--max-seconds").text


def test_without_a_step_that_held_there_is_no_figure():
    verdict = judge([step(node_cpu=1)], LIMIT, "--max-players")
    assert verdict.players == 0
    assert "carried" not in verdict.text
    assert "the p99 of Classroom was 600 ms" in verdict.text


@pytest.mark.parametrize(
    ("outcomes", "seconds", "players"),
    [
        ("ok ok ok ok", 600, [10, 20, 40, 50]),
        ("ok slow slow", 600, [10, 20, 20]),
        ("slow ok slow ok ok ok", 600, [10, 10, 20, 20, 40, 50]),
        ("ok wrong", 600, [10, 20]),
        ("ok ok", 89, [10, 20]),
        ("ok slow", 60, [10, 20]),
    ],
)
def test_the_climb_stops_by_itself(outcomes, seconds, players):
    steps = {"start": 10, "growth": 2, "max_players": 50, "ramp": 10, "window": 20}
    rest = {"think": 5, "nodes": 2, "generators": 1, "fsync": "no"}
    plan = Plan(p99=LIMIT, mix={"SoloPlayer": 1}, max_seconds=seconds, **steps, **rest)
    measured = []

    def measure(users):
        measured.append(outcome := outcomes.split()[len(measured)])
        failures = WRONG if outcome == "wrong" else {}
        return step(players_in(users), 600 if outcome == "slow" else 9, failures)

    assert [each.players for each in climb(plan, measure, lambda: 30 * len(measured))] == players


def test_the_mix_is_one_of_players_and_users_are_only_added():
    mix = read_mix("Classroom=3, Racers")
    assert mix == {"Classroom": 0.75, "Racers": 0.25}
    assert list(loads(mix, 400, 2, 800))[-1] == {"Classroom": 20, "Racers": 100}
    steps = list(loads(read_mix(DEFAULT_MIX), 1, 1.1, 500))
    assert all(before < after for before, after in itertools.pairwise(steps))
    assert players_in(steps[-1]) == 500
    assert not list(loads({"Classroom": 1}, 1, 2, 29))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not a kind of user"),
        ("Racer=1", "Choose from Racers"),
        ("Racers,Racers", "twice"),
        *((f"Racers={n}", "a number above 0") for n in ("", "0", "-1", "x", "nan", "inf")),
    ],
)
def test_a_bad_mix_is_refused(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_mix(text)
