"""From the options that every client command shares to a signed-in client, and back to one line.

@click.command()
@connection_options
@asynchronous
async def hello(connection: ConnectionOptions) -> None:
    async with connect(connection) as client:
        ...
"""

import functools
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

from wordrace_cli.options.connection import ConnectionOptions
from wordrace_cli.output import waiting

if TYPE_CHECKING:
    from wordrace_client import Client, Identity, Link, Profile

T = TypeVar("T")

_FROM_A_BROWSER = (
    'In the browser, open Settings and choose "Sign in a terminal".'
    " Then run `wordrace me sign-in --server URL`."
)


def say(text: str) -> None:
    """A notice on standard error, which keeps it out of a pipe."""
    from wordrace.text import for_console, printable

    click.echo(for_console(printable(text), sys.stderr.encoding), err=True)


@asynccontextmanager
async def connect(
    connection: ConnectionOptions,
    link: "str | Link | None" = None,
    *,
    player: Literal["needed", "saved", "if_saved", "none"] = "needed",
    bot: str | None = None,
    notify: Callable[[str], None] = say,
    ask_name: Callable[[], Awaitable[str]] | None = None,
    patience: float | None = 120,
    must_rename: bool = False,
    meanwhile: Callable[[], object] = tuple,
) -> AsyncIterator["Client"]:
    """A connected client for the link's server, else for --server, else for the local one.

    Only `needed` changes anything: it makes a player if there is none, and applies --name.
    If the player's name is locked it says so and goes on, unless it `must_rename`.
    Without a saved player, `saved` fails and the others only watch, as `none` always does.
    The same goes for a saved player whom the server no longer knows.
    With `bot`, it signs in as the bot of that name, apart from the person.
    A new player at a terminal is asked for a name, on the command line or else by `ask_name`.
    `meanwhile` may be called while the local server starts, to import what will be needed.
    """
    if (name := connection.name) is not None:
        from wordrace.rules.names import clean_name

        name = clean_name(name)
    server = await _find_server(connection, link, meanwhile)

    from wordrace.text import printable
    from wordrace_client import Client, Unauthorized
    from wordrace_client.local.home import cache_dir

    profile = profile_for(connection, server, bot)

    unsaved_name = name or _given_name(connection, bot)

    def client_for(token: str | None) -> Client:
        saved = profile.load() if player == "needed" else None
        new_name = name or (saved.name if saved else unsaved_name or neutral_name())
        return Client(
            server,
            token=token,
            name=new_name if player == "needed" else None,
            bot=bot is not None,
            access_code=connection.access_code,
            patience=patience,
            cache_dir=cache_dir(),
        )

    def replaced(old: "Identity") -> None:
        notice = f"This server no longer knows {printable(old.name)}, so this is a new player."
        way_back = _way_back(server) if bot is None else ""
        notify(f"{notice} The old token is kept aside. {way_back}".strip())

    if player == "needed":
        if link and profile.load() is None:
            await _refuse_dead_link(server, link, patience)
        is_new = unsaved_name is None and profile.load() is None
        if is_new and _at_a_terminal() and not await _has_sign_in(server, patience):
            unsaved_name = await (ask_name or prompt_for_name)()
            server = await _find_server(connection, link)  # the local one may have left meanwhile
        try:
            client = await profile.sign_in(client_for, replaced)
        except Unauthorized as refusal:
            if bot is None or refusal.reason not in ("bot_needs_maker", "needs_access_code"):
                raise
            maker = profile_for(connection, server).load()
            if maker is None or not await _has_sign_in(server, patience):
                raise
            async with Client(server, token=maker.token, patience=patience) as person:
                await profile.save(await person.new_player(unsaved_name or bot, bot=True))
            client = await profile.sign_in(client_for, replaced)
    else:
        saved = profile.load() if player != "none" else None
        if player == "saved" and saved is None:
            raise click.ClickException("You have no player on this server yet, in this profile.")
        try:
            await (client := client_for(saved.token if saved else None)).connect()
        except Unauthorized:
            unknown = f"This server no longer knows your saved player. {_way_back(server)}"
            if player == "saved":
                raise click.ClickException(unknown) from None
            notify(unknown)
            await (client := client_for(None)).connect()
    async with client:
        if link:
            await _refuse_sign_in_code(client, link)
        if player == "needed":
            await _remember(client, profile, name, None if must_rename else notify)
        elif name and not (client.player and client.player.name == name):
            notify("--name is ignored here. To change your name, run `wordrace me rename NAME`.")
        yield client


visit = functools.partial(connect, patience=10)
"""`connect` for a command that asks one thing, and has no screen to show that it is waiting."""


def profile_for(connection: ConnectionOptions, server: str, bot: str | None = None) -> "Profile":
    from wordrace_cli.local_server import is_local
    from wordrace_client.local.profiles import LOCAL, Profile

    key = LOCAL if is_local(server) else server
    if bot is None:
        return Profile(key, connection.profile)
    return Profile(key, f"{connection.profile}/{bot}", bot=True)


async def dictionary_for(
    connection: ConnectionOptions, client: "Client", named: str | None
) -> str | None:
    """The dictionary of `--dictionary`, or else the one that the profile remembers."""
    from wordrace_client.terminal.session import lookup

    return await lookup.dictionary_for(client, profile_for(connection, client.server), named)


def run(work: Coroutine[Any, Any, T], busy: bool = False) -> T:
    """Run a command's coroutine. A refusal, a lost server or Ctrl-C ends it with one line.

    One that is `busy` with many messages a second gets uvloop, where there is one.
    """
    import asyncio

    from wordrace_client import ClientError, Refusal

    try:
        if busy and sys.platform != "win32":
            import uvloop

            return uvloop.run(work)
        return asyncio.run(work)
    except (Refusal, ClientError) as error:
        raise click.ClickException(explain(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
        raise click.exceptions.Exit(130) from None


def asynchronous(command: Callable[..., Coroutine[Any, Any, None]]) -> Callable[..., None]:
    """Lets a command be a coroutine. Not for one that prompts: Ctrl-C would wait for the answer."""
    return functools.wraps(command)(lambda **arguments: run(command(**arguments)))


def explain(error: Exception) -> str:
    """What went wrong and what to do about it, on one line that is safe for a terminal."""
    from wordrace.english import duration
    from wordrace.text import printable
    from wordrace_client import Refusal, Unreachable

    advice = None
    if isinstance(error, Unreachable):
        advice = "Check the address and that the server is running, then try again."
    elif isinstance(error, Refusal):
        advice = _ADVICE.get(error.reason, _ADVICE.get(error.code))
        if "Try again" in error.detail:
            advice = None
        elif error.retry_after:
            advice = f"Try again in {duration(error.retry_after)}."
    return printable(f"{str(error).rstrip('.')}. {advice}" if advice else str(error))


#: By reason, or else by code.
_ADVICE = {
    "not_found": "For another server, give its whole link or --server URL.",
    "game_full": "You can still follow it with `wordrace watch`.",
    "already_started": "You can still see it with `wordrace watch`.",
    "league_full": "You can still read its table with `wordrace league`.",
    "players_only": "Become one with `wordrace me rename NAME --access-code CODE`.",
    "private_dictionary": "To share a list, its host runs `wordrace serve --dictionary NAME=FILE`.",
    "needs_access_code": "Then pass --access-code CODE.",
    "wrong_access_code": "Then pass --access-code CODE.",
    "needs_sign_in": _FROM_A_BROWSER,
    "bot_needs_maker": _FROM_A_BROWSER,
    "name_unfit": "Give it with --name.",
    "bot_offline": None,
    "results_not_kept": None,
    "unavailable": "Try again in a moment.",
}


def _way_back(server: str) -> str:
    return f"With a transfer or recovery code, run `wordrace me sign-in --server {server}`."


async def _has_sign_in(server: str, patience: float | None) -> bool:
    """Whether the host's proxy says who people are, so that nobody chooses a first name."""
    from wordrace_client import Client

    visitor = Client(server, patience=patience)
    try:
        return (await visitor.info()).proxy_sign_in
    finally:
        await visitor.close()


async def _refuse_dead_link(server: str, link: "str | Link", patience: float | None) -> None:
    """Before a player is made only to follow it."""
    from wordrace_client import Client
    from wordrace_client.terminal.session.lookup import locate, read_link

    async with Client(server, patience=patience) as visitor:
        await locate(visitor, read_link(link) if isinstance(link, str) else link)


async def _refuse_sign_in_code(client: "Client", link: "str | Link") -> None:
    """Before a command puts a bare code in a URL, which proxies log."""
    from wordrace_client import NotFound
    from wordrace_client.terminal.session.lookup import locate, read_link

    if (given := read_link(link) if isinstance(link, str) else link).kind is None:
        with suppress(NotFound):  # the command says better what it could not find
            await locate(client, given)


async def _remember(
    client: "Client", profile: "Profile", name: str | None, notify: Callable[[str], None] | None
) -> None:
    from wordrace_client import Forbidden

    if name and client.player and client.player.name != name:
        try:
            await client.rename(name)
        except Forbidden as refusal:
            if not notify:
                raise
            notify(f"{refusal.detail}.")
    if (now := client.identity) and (was := profile.load()) and was.id == now.id and was != now:
        await profile.save(now)


async def _find_server(
    connection: ConnectionOptions,
    link: "str | Link | None",
    meanwhile: Callable[[], object] = tuple,
) -> str:
    import asyncio
    from importlib import import_module

    from wordrace_cli.local_server import ensure_local_server, was_local
    from wordrace_client.links import Link, server_url

    link = Link.parse(link) if isinstance(link, str) else link
    if link and link.server:
        # The local server leaves when it is idle, but the links that it gave out must still work.
        if not was_local(link.server):
            return link.server
    elif connection.server:
        return server_url(connection.server)
    with waiting("Starting a server on this computer"):
        found = asyncio.ensure_future(asyncio.to_thread(ensure_local_server))
        # One that is running answers at once, and a new one leaves time to get ready for it.
        if not (await asyncio.wait([found], timeout=0.05))[0]:
            for module in ("wordrace_client.client", "httpx", "httpcore"):
                import_module(module)
            meanwhile()
        return await found


def neutral_name() -> str:
    """For a script that gives none. It says nothing of who runs it, or where."""
    import secrets

    return f"Player {1000 + secrets.randbelow(9000)}"


def _given_name(connection: ConnectionOptions, bot: str | None) -> str | None:
    """That of the bot, or of a profile that the player has named."""
    from wordrace.refusals import BadRequest
    from wordrace.rules import tiles
    from wordrace.rules.names import MAX_NAME, clean_name

    own = connection.profile if connection.profile != "default" else ""
    with suppress(BadRequest):
        return clean_name("".join(tiles(bot or own)[:MAX_NAME]))
    return None if bot is None else "Bot"


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


async def prompt_for_name(question: str = "Your name, as other players will see it") -> str:
    import signal

    from wordrace.refusals import BadRequest
    from wordrace.rules.names import clean_name

    def checked(typed: str) -> str:
        try:
            return clean_name(typed)
        except BadRequest as refusal:
            raise click.UsageError(refusal.detail) from None

    # The event loop's handler would leave Ctrl-C waiting for the answer.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return str(click.prompt(question, neutral_name(), value_proc=checked))
    finally:
        signal.signal(signal.SIGINT, usual)
