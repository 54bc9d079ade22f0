"""`wordrace home`: the menu that a bare `wordrace` opens on a terminal."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import asynchronous, connect, profile_for, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options

if TYPE_CHECKING:
    from wordrace_client import Client, Link, Profile


@click.command()
@display_options
@connection_options
@asynchronous
async def home(connection: ConnectionOptions, plain: bool, high_contrast: bool) -> None:
    """Open the menu, as a bare `wordrace` does on a terminal.

    A game that you open from it returns to it.
    """
    import asyncio

    from wordrace.rules.names import clean_name
    from wordrace_cli.display import Display, run_home
    from wordrace_client.links import server_url

    # Nothing in the menu could mend these, so they are refused before it opens.
    if connection.name is not None:
        clean_name(connection.name)
    if connection.server:
        server_url(connection.server)
    keeping = None if connection.server else asyncio.create_task(_keep_awake(connection))
    try:
        await run_home(Doorway(connection), Display(plain, high_contrast))
    finally:
        if keeping:
            keeping.cancel()
            await asyncio.wait([keeping])


class Doorway:
    """The home's `Door`, by the same rules as every command's."""

    def __init__(self, connection: ConnectionOptions) -> None:
        self._connection = connection
        #: The servers of which the player has been told that they are signed out.
        self._signed_out: set[str | None] = set()

    def profile(self, client: "Client") -> "Profile":
        return profile_for(self._connection, client.server)

    @asynccontextmanager
    async def __call__(
        self,
        link: "Link | None",
        acts: bool,
        notify: Callable[[str], None],
        ask_name: Callable[[], Awaitable[str]] | None = None,
    ) -> AsyncIterator["Client"]:
        from wordrace_client import ClientError, Unauthorized

        nameless, server = replace(self._connection, name=None), link.server if link else None

        def notify_once(notice: str) -> None:
            """All that a reader can be told is that their saved player is unknown."""
            if server not in self._signed_out:
                self._signed_out.add(server)
                notify(notice)

        if acts:
            connecting = connect(self._connection, link, notify=notify, ask_name=ask_name)
        else:
            connecting = visit(nameless, link, player="if_saved", notify=notify_once)
        try:
            async with connecting as client:
                if acts:
                    # --name is applied once, or it would undo a change made in the menu.
                    self._connection = nameless
                if client.player:
                    self._signed_out.discard(server)
                try:
                    yield client
                except Unauthorized:
                    self._signed_out.add(server)
                    raise
        except click.ClickException as error:
            raise ClientError(error.message) from None


async def _keep_awake(connection: ConnectionOptions) -> None:
    """The local server leaves when it has no client, and each choice would wait for a new one."""
    from wordrace_client import ClientError, Refusal

    with suppress(ClientError, Refusal, click.ClickException):
        async with connect(replace(connection, name=None), player="none") as client:
            async for _ in client.states():
                pass
