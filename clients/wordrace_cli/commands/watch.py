"""`wordrace watch`: follow a race or a match without a seat."""

from functools import partial

import click

from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import display_options
from wordrace_cli.playing import read_link, sit_down
from wordrace_cli.spoilers import ask_first


@click.command()
@click.argument("link")
@display_options
@connection_options
def watch(connection: ConnectionOptions, link: str, plain: bool, high_contrast: bool) -> None:
    """Watch a race and its rematches, or a match and those that follow it.

    You see marks as they are played, and letters at the end.
    """
    from wordrace_client.terminal.session import lookup, opening

    where = read_link(link)
    ask_first(connection, where, lookup.before_watching)
    sit_down(connection, partial(opening.watch, link=where), plain, high_contrast, where, "none")
