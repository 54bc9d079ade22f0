"""`make load`: a bounded, headless locust run against Redis and two nodes of its own."""

import subprocess
import sys
from pathlib import Path

import click

from loadtests.processes import REPORTS, ROOT, Failure, prepare_to_supervise
from loadtests.servers import Servers

#: Beyond the run time, for locust to start, stop and write its report.
_GRACE_SECONDS = 60


@click.command(context_settings={"ignore_unknown_options": True, "show_default": True})
@click.option("--users", "-u", type=click.IntRange(1), default=100)
@click.option("--seconds", type=click.IntRange(1), default=30)
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="The HTML report.")
@click.argument("locust_arguments", nargs=-1, type=click.UNPROCESSED)
def main(users: int, seconds: int, report: Path | None, locust_arguments: tuple[str, ...]) -> None:
    """Run locust against two local nodes. Other options and user classes go to locust."""
    prepare_to_supervise()
    report = report or REPORTS / "load.html"
    try:
        with Servers() as servers:
            servers.start_redis()
            servers.start_nodes(settings={"house_pace": 1, "queue_patience": 2})
            command = [
                *(sys.executable, "-m", "locust", "-f", str(ROOT / "loadtests" / "locustfile.py")),
                *("--headless", "--only-summary", "--html", str(report.absolute())),
                *("--host", servers.urls[0], "--other-hosts", servers.urls[1]),
                *("--users", str(users), "--spawn-rate", str(max(20, users // 5))),
                *("--run-time", str(seconds), *locust_arguments),
            ]
            status = subprocess.run(command, cwd=ROOT, timeout=seconds + _GRACE_SECONDS).returncode
            servers.check()
    except subprocess.TimeoutExpired:
        raise click.ClickException("locust did not stop by itself") from None
    except Failure as failure:
        raise click.ClickException(str(failure)) from None
    if status:
        raise click.ClickException("The load test failed. See locust's output above")
    click.echo(f"No failures. The report is {report}")


if __name__ == "__main__":
    main()
