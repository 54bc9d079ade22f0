"""The options that `bot` and `bench` share."""

import math

import click


def not_nan(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    """`click.FloatRange` lets NaN through."""
    if value is not None and math.isnan(value):
        raise click.BadParameter("must be a number of seconds")
    return value


time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    callback=not_nan,
    metavar="SECONDS",
    help="For each guess of a file or program.  [default: 30]",
)

retries_option = click.option(
    "--retries",
    type=click.IntRange(0, 100),
    default=0,
    metavar="N",
    help="Ask again up to N times a guess after an illegal word.  [default: 0]",
)
