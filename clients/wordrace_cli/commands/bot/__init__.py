"""`wordrace bot`: put a bot on a server."""

from typing import Any

import click

from wordrace_cli.connecting import run
from wordrace_cli.options.bots import (
    model_options,
    models,
    not_nan,
    retries_option,
    time_limit_option,
)
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import lobby_options, refuse_flags, word_options


@click.command()
@click.argument("source", required=False, metavar="[BOT]")
@click.option("--exec", "program", metavar="CMD", help="A bot in any language, in place of BOT.")
@click.option(
    "--llm", metavar="MODEL", help="A language model at LLM_BASE_URL, with any key in LLM_API_KEY."
)
@model_options
@click.option(
    "--join",
    "links",
    multiple=True,
    metavar="LINK",
    help="Join a race or a match, or do homework. Repeatable.",
)
@click.option("--serve", is_flag=True, help="Stay online until stopped, for anybody to race.")
@click.option("--queue", is_flag=True, help="Play rated quick matches on the bot ladder.")
@click.option("--solo", is_flag=True, help="Play alone.")
@click.option(
    "--against",
    multiple=True,
    metavar="NAME",
    help="Race a house bot, or one that serves, by name, id or link. Repeatable.",
)
@click.option("--games", type=click.IntRange(1), metavar="N", help="Stop after N games.")
@click.option(
    "--parallel",
    type=click.IntRange(1, 100),
    metavar="N",
    help="Games at once, for --serve, --queue, --solo and --against.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 3600),
    callback=not_nan,
    metavar="SECONDS",
    help="The least time for a guess.  [default: about 10 against people, else 0]",
)
@time_limit_option
@retries_option
@click.option(
    "--forfeit",
    is_flag=True,
    help="A crash, a timeout or an illegal word loses that game alone, and the bot plays on.",
)
@word_options
@lobby_options
@connection_options
def bot(
    connection: ConnectionOptions,
    source: str | None,
    program: str | None,
    llm: str | None,
    links: tuple[str, ...],
    serve: bool,
    queue: bool,
    solo: bool,
    against: tuple[str, ...],
    games: int | None,
    parallel: int | None,
    pace: float | None,
    time_limit: float | None,
    retries: int,
    forfeit: bool,
    new: bool,
    **rules: Any,
) -> None:
    """Race a bot against people or other bots.

    BOT is a .py file, or one of random, frequency, vowels, entropy and expert. It has its own
    player, named after it or by --name, which is kept between runs.

    \b
      wordrace bot mybot.py                   host a race, and print its link
      wordrace bot mybot.py --join LINK       play a match, or a race and its rematches
      wordrace bot mybot.py --against expert  race a house bot
      wordrace bot mybot.py --serve           stay online, for anybody to add
      wordrace bot mybot.py --queue           climb the ladder until stopped
      wordrace bot --exec "node bot.js" --solo --games 20
    """
    from wordrace_cli.commands.bot.racing import Manner, Plan, play

    if [source, program, llm].count(None) != 2:
        raise click.UsageError(
            "Name one bot, as in `wordrace bot mybot.py`, or give --exec CMD or --llm MODEL"
        )
    model = next(iter(models([] if llm is None else [llm], rules)), None)
    if sum(map(bool, (links, queue or serve, solo, against))) > 1:
        raise click.UsageError(
            "Give only one of --join, --queue, --solo and --against. Only --queue goes with --serve"
        )
    if serve:
        refuse_flags({"games": games}, "does not go with --serve, which stays until it is stopped")
        if not queue:
            refuse_flags(rules, "does not go with --serve, where others set the rules")
    if links:
        refuse_flags(rules, "does not go with --join, where others set the rules")
    if queue:
        fixed = {name: rules[name] for name in rules if name not in ("dictionary", "language")}
        refuse_flags(fixed, "does not go with --queue, where the server sets the rules")
    if solo or against:
        refuse_flags({"seats": rules["seats"]}, "is only for a race that the bot hosts")
    elif not (queue or serve):
        refuse_flags({"parallel": parallel}, "needs --serve, --queue, --solo or --against")
    if solo:
        refuse_flags({"clock": rules["clock"]}, "is for races, not for --solo")
    plan = Plan(
        source, program, model, links, serve, queue, solo, against, games, parallel or 1, new, rules
    )
    manner = Manner(pace, time_limit, retries, forfeit or serve)
    # uvloop gives a child sockets in place of pipes, and with those `/dev/stdin` does not open.
    if not run(play(connection, plan, manner), busy=program is None):
        raise SystemExit(1)
