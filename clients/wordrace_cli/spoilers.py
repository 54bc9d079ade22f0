"""Asking a person for a secret, or before a command gives one away. A script is never asked."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Literal

import click

from wordrace_cli.connecting import run, visit
from wordrace_cli.options.connection import ConnectionOptions

if TYPE_CHECKING:
    from wordrace_client import Client, Link


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask_secret(what: str, example: str) -> str:
    """A hidden prompt would read the terminal even when the answer comes through a pipe."""
    if sys.stdin.isatty():
        return str(click.prompt(f"{what.capitalize()} (hidden)", hide_input=True, err=True))
    if secret := sys.stdin.readline().strip():
        return secret
    raise click.ClickException(f"Give a {what}, as in `{example}`")


def ask_first(
    connection: ConnectionOptions,
    link: "Link",
    question: Callable[["Client", "Link"], Awaitable[str | None]],
    player: Literal["needed", "if_saved"] = "if_saved",
) -> None:
    """Goes on unless there is a question and the answer is no."""

    async def look() -> str | None:
        async with visit(connection, link, player=player) as client:
            return await question(client, link)

    if can_ask() and (asked := run(look())) and not click.confirm(asked, err=True):
        raise click.exceptions.Exit
