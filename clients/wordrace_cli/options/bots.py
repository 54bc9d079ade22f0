"""The options that `bot` and `bench` share."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from wordrace_client.bots import BotSpec


def not_nan(_: click.Context, option: click.Parameter, value: float | None) -> float | None:
    """`click.FloatRange` lets NaN through."""
    if value is not None and math.isnan(value):
        raise click.BadParameter("must be a number" + " of seconds" * (option.metavar == "SECONDS"))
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

_MODEL_OPTIONS = (
    click.option(
        "--llm-max-tokens",
        type=click.IntRange(1, 10**7),
        metavar="N",
        help="The most in one reply, with its thinking.  [default: 4096]",
    ),
    click.option(
        "--llm-temperature",
        type=click.FloatRange(0, 2),
        callback=not_nan,
        metavar="T",
        help="From 0 to 2.  [default: the endpoint's]",
    ),
    click.option(
        "--llm-seed",
        type=click.IntRange(0, 2**31 - 1),
        metavar="S",
        help="For the model's own chance.  [default: none]",
    ),
    click.option(
        "--llm-timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        callback=not_nan,
        metavar="SECONDS",
        help="Stop the run if a reply takes longer.  [default: 600]",
    ),
)


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command


def models(names: Sequence[str], options: dict[str, Any]) -> list["BotSpec"]:
    """The bots for `--llm`. It takes the values of `model_options` out of `options`."""
    from wordrace_client.bots import BotNotLoaded, BotSpec

    taken = {name: options.pop(name) for name in list(options) if name.startswith("llm_")}
    given = {name.removeprefix("llm_"): value for name, value in taken.items() if value is not None}
    if given and not names:
        raise click.UsageError(f"--llm-{next(iter(given)).replace('_', '-')} needs --llm MODEL")
    if not all(name.strip() and name.isprintable() for name in names):
        raise click.UsageError("--llm needs the name of a model")
    try:
        return [BotSpec.model(name, **given) for name in names]
    except BotNotLoaded as error:
        raise click.ClickException(str(error)) from None
