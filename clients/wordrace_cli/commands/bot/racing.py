"""What `wordrace bot` does once its options are checked."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import click
from msgspec.structs import replace

from wordrace_cli.connecting import connect, say
from wordrace_cli.local_server import is_local
from wordrace_cli.options.connection import ConnectionOptions
from wordrace_cli.output import tell
from wordrace_cli.playing import at_server_of, game_settings, named_dictionary
from wordrace_client import Client, ClientError, Link, Refusal, Unavailable, Unreachable
from wordrace_client.bots import BotError, BotSpec
from wordrace_client.bots.loading import TIME_LIMIT
from wordrace_client.bots.racing.runner import Runner
from wordrace_client.local.home import cache_dir
from wordrace_client.terminal.session.bots import find_bots, require_free
from wordrace_client.transport.backoff import Backoff


@dataclass(frozen=True)
class Plan:
    source: str | None
    program: str | None
    model: BotSpec | None
    links: tuple[str, ...]
    serve: bool
    queue: bool
    solo: bool
    against: tuple[str, ...]
    games: int | None
    at_once: int
    afresh: bool
    rules: dict[str, Any]


@dataclass(frozen=True)
class Manner:
    """How the bot is treated, whichever games it plays."""

    pace: float | None
    time_limit: float | None
    retries: int
    forfeit: bool


async def play(connection: ConnectionOptions, plan: Plan, manner: Manner) -> bool:
    """False if the bot failed, which has then been reported."""
    links = list({link.id.upper(): link for link in map(Link.parse, plan.links)}.values())
    if len({link.server for link in links}) > 1:
        raise click.UsageError("The links of --join must all be on one server")
    connection = at_server_of(connection, plan.against)
    games = plan.games or (plan.at_once if plan.solo or plan.against else None)
    try:
        if plan.model:
            spec = plan.model
        elif plan.program is None:
            spec = BotSpec.named(plan.source or "")
        else:
            spec = BotSpec.command(plan.program)
        name = connection.name or _name_of(spec)
        time_limit = manner.time_limit or TIME_LIMIT
        # The bot starts first: one that cannot must not take a seat.
        async with (
            spec.load(
                time_limit=time_limit,
                cache_dir=cache_dir(),
                retries=manner.retries,
                own_process=True,
            ) as bot,
            (
                _connect_for_good(connection, name)
                if plan.serve or plan.queue
                else connect(connection, links[0] if links else None, bot=name)
            ) as client,
        ):
            runner = Runner(
                client, bot, tell, _report, games=games, pace=manner.pace, forfeit=manner.forfeit
            )
            announcing = asyncio.create_task(_announce_outages(client))
            try:
                await _run(runner, client, plan, links)
            finally:
                announcing.cancel()
                if runner.tally.games > 1 or (runner.failed and runner.tally.refused):
                    tell(str(runner.tally))
                if spec.sampling:
                    tell(f"{spec.name}: {spec.sampling}; {bot.take_usage()}.")
            return not runner.failed
    except BotError as error:
        _report(error)
        return False


@asynccontextmanager
async def _connect_for_good(connection: ConnectionOptions, bot: str) -> AsyncIterator[Client]:
    """It waits for a server that is not there yet, and outlasts any outage after that."""
    told = None

    async def attempt() -> Client:
        nonlocal told
        try:
            return await stack.enter_async_context(connect(connection, bot=bot, patience=None))
        except (Unreachable, Unavailable) as error:
            if told != (told := str(error)):
                say(f"Waiting for the server. {error}. Ctrl-C stops the bot.")
            raise

    async with AsyncExitStack() as stack:
        yield await Backoff(None).retry(attempt, Unreachable, Unavailable)


async def _serve(runner: Runner, client: Client, plan: Plan, dictionary: str | None) -> None:
    residency = await client.serve(plan.at_once)
    tell(f"Serving at {client.server} until it is stopped. Any host there can add this bot.")
    if (await client.info()).leaderboards:  # a server without them has no pages
        page = await client.invitation(client.player_id or "", "bot")
        tell(f"Its page is {page}")
        tell(page.advice)
    resume = () if plan.afresh else client.unfinished
    serving = asyncio.create_task(
        runner.serve(residency, plan.at_once * plan.queue, resume, dictionary)
    )
    # A service manager stops it so. Only the main thread has signals, and Windows not this one.
    with suppress(NotImplementedError, RuntimeError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        await serving
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        say("Stopped.")


async def _run(runner: Runner, client: Client, plan: Plan, links: list[Link]) -> None:
    if links:
        await runner.join(links)
        return
    if plan.queue:
        dictionary = await named_dictionary(client, plan.rules)
        where = "" if is_local(client.server) else f" --server {client.server}"
        tell(f"On the ladder at {client.server}. To see it: wordrace leaderboard bots{where}")
        if plan.serve:
            await _serve(runner, client, plan, dictionary)
        else:
            await runner.ladder(plan.at_once, () if plan.afresh else client.unfinished, dictionary)
        return
    if plan.serve:
        await _serve(runner, client, plan, None)
        return
    rules = await game_settings(client, **plan.rules)
    left_open = client.unfinished if plan.model and not plan.afresh else ()
    if plan.solo:
        await runner.practise(rules, (), plan.at_once, left_open)
    elif plan.against:
        # As on the ladder: the fewest guesses win, so speed decides nothing.
        options = replace(
            rules,
            mode="race",
            seats=1 + len(plan.against),
            countdown=0,
            win="fewest_tied",
            rivals="count",
        )
        require_free(rivals := await find_bots(client, plan.against))
        tell(f"Racing {' and '.join(rival.name for rival in rivals)}.")
        await runner.practise(options, [rival.id for rival in rivals], plan.at_once, left_open)
    else:
        await runner.host(replace(rules, mode="race"))


def _name_of(spec: BotSpec) -> str:
    """`mybot` for `bots/mybot.py`, and for `--exec "node --fast bots/mybot.js"`."""
    if spec.kind == "llm":
        return spec.name.rpartition("/")[2] or "bot"
    words = spec.name.split() if spec.kind == "exec" else [spec.name]
    paths = [PurePath(word.strip("\"'")) for word in words if not word.startswith("-")]
    scripts = [path for path in paths if path.suffix[1:].isalpha()]
    return next((path.stem for path in [*reversed(scripts), *paths]), "bot")


def _report(error: BotError) -> None:
    if error.trace:
        click.echo(error.trace, err=True)
    game = f" in game {error.turn.game}" if error.turn else ""
    say(f"Error{game}: {error}")


async def _announce_outages(client: Client) -> None:
    away = False
    # If the client gives up, the games raise that too.
    with suppress(ClientError, Refusal):
        async for state in client.states():
            if state == "reconnecting":
                say("The connection is lost. Reconnecting...")
            elif state == "connected" and away:
                say("Connected again.")
            away = state == "reconnecting"
