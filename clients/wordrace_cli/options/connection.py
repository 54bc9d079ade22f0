"""The options of every client command: which server, and as whom."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from wordrace_cli.options import together

_options = together(
    click.option(
        "--server",
        metavar="URL",
        envvar="WORDRACE_SERVER",
        show_envvar=True,
        help="The server to play on. Without it, one on this computer.",
    ),
    click.option("--local", is_flag=True, help="Use this computer, whatever WORDRACE_SERVER says."),
    click.option(
        "--name",
        metavar="NAME",
        help="What others see. Playing remembers it, except in a class or homework.",
    ),
    click.option(
        "--profile",
        metavar="NAME",
        default="default",
        envvar="WORDRACE_PROFILE",
        help="Be another player on the same computer.",
    ),
    click.option(
        "--access-code",
        metavar="CODE",
        envvar="WORDRACE_ACCESS_CODE",
        help="For a new player, where the host asks for one.",
    ),
)


@dataclass(frozen=True, repr=False)
class ConnectionOptions:
    """The shared options. `server` is None for the local one."""

    server: str | None = None
    name: str | None = None
    profile: str = "default"
    access_code: str | None = None


def connection_options(command: Callable[..., None]) -> Any:
    """Add the shared options. The command gets them as one argument, `connection`."""

    @functools.wraps(command)
    def gather(
        server: str | None,
        local: bool,
        name: str | None,
        profile: str,
        access_code: str | None,
        **others: Any,
    ) -> None:
        source = click.get_current_context().get_parameter_source("server")
        if local and source == click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError("Give --server or --local, not both")
        command(
            connection=ConnectionOptions(None if local else server, name, profile, access_code),
            **others,
        )

    return _options(gather)
