"""The command line of `make capacity`."""

import json
import platform
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from loadtests.capacity.climb import Rig, climb
from loadtests.capacity.gauges import cores
from loadtests.capacity.plan import DEFAULT_MIX, Plan, loads, players_in, read_mix
from loadtests.capacity.verdict import Step, Verdict, judge
from loadtests.processes import REPORTS, Failure, prepare_to_supervise
from loadtests.servers import SHIPPED_FSYNC, Servers

_PLAYERS, _PROCESSES = click.IntRange(1, 100_000), click.IntRange(1, 64)
_SECONDS = click.FloatRange(0, 3600, min_open=True)
_HALF_THE_CORES = min(64, len(cores()) // 2)
_COLUMNS = ("players", "guesses/s", "p99, ms", "node", "Redis", "generator", "machine", "failures")


def _mix(context: click.Context, option: click.Parameter, text: str) -> dict[str, float]:
    try:
        return read_mix(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command(context_settings={"show_default": True, "max_content_width": 100})
@click.option("--p99", type=click.FloatRange(0, 5000, min_open=True), default=250, help="In ms.")
@click.option("--mix", default=DEFAULT_MIX, callback=_mix, help="Each user's share of the players.")
@click.option("--think", type=_SECONDS, default=5, help="Mean seconds that a guess takes a player.")
@click.option("--start", type=_PLAYERS, default=250, help="Players in the first step.")
@click.option(
    "--growth", type=click.FloatRange(1, 10, min_open=True), default=1.5, help="Per step."
)
@click.option("--max-players", type=_PLAYERS, default=20_000, help="No step has more.")
@click.option("--max-seconds", type=_SECONDS, default=600, help="For all the steps together.")
@click.option("--ramp", type=_SECONDS, default=10, help="Seconds for a step's newcomers to settle.")
@click.option("--window", type=_SECONDS, default=20, help="Seconds for which a step is measured.")
@click.option("--nodes", type=_PROCESSES, default=max(2, _HALF_THE_CORES), help="Server processes.")
@click.option("--generators", type=_PROCESSES, default=max(1, _HALF_THE_CORES), help="Of load.")
@click.option("--fsync", type=click.Choice(["always", "everysec", "no"]), default=SHIPPED_FSYNC)
@click.option("--reports", type=click.Path(file_okay=False, path_type=Path), default=REPORTS)
def main(reports: Path, **options: Any) -> None:
    """Raise the load on loopback until the p99 is passed, and say what gave out first."""
    plan = Plan(**options)
    planned = [players_in(u) for u in loads(plan.mix, plan.start, plan.growth, plan.max_players)]
    if not planned:
        raise click.UsageError("--max-players is too low for one user of this --mix")
    if plan.max_seconds < plan.ramp + plan.window:
        raise click.UsageError("--max-seconds is too short for one step's --ramp and --window")
    prepare_to_supervise()
    steps = _run(plan)
    ceiling = "--max-players" if steps[-1].players == planned[-1] else "--max-seconds"
    verdict = judge(steps, plan.p99, ceiling)
    _save(file := reports / "capacity.json", plan, steps, verdict)
    click.echo(f"\n{verdict.text}\nThe report is {file}")
    if steps[-1].failures or not verdict.players:
        raise SystemExit(1)


def _run(plan: Plan) -> list[Step]:
    mix = ", ".join(f"{share:.0%} {kind}" for kind, share in plan.mix.items())
    click.echo(f"Players: {mix}. A person guesses about every {plan.think:g} s.")
    click.echo(f"Cores: {len(cores())}. Nodes: {plan.nodes}. Load generators: {plan.generators}.")
    click.echo("CPU is that of the busiest second: of one core, or of all for the machine.\n")
    steps = []
    try:
        with Servers() as servers:
            rig = Rig(servers, plan)
            _print_row(*_COLUMNS)
            for step in climb(plan, rig.measure):
                steps.append(step)
                used = step.usage
                figures = (step.players, step.guesses_a_second, step.worst_ms)
                cpu = (used.node_cpu, used.redis_cpu, used.generator_cpu, used.machine_cpu)
                failures = str(sum(step.failures.values()))
                _print_row(*(f"{n:,.0f}" for n in figures), *(f"{n:.0%}" for n in cpu), failures)
    except Failure as failure:
        raise click.ClickException(str(failure)) from None
    return steps


def _print_row(*cells: str) -> None:
    click.echo("".join(f"{cell:>10}" for cell in cells))


def _save(file: Path, plan: Plan, steps: list[Step], verdict: Verdict) -> None:
    machine = {"cores": len(cores()), "system": platform.platform()}
    report = {
        "plan": asdict(plan),
        "machine": machine | {"python": platform.python_version()},
        "steps": [asdict(step) for step in steps],
        "verdict": asdict(verdict),
    }
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(report, indent=1, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main(prog_name="python -m loadtests.capacity")
