"""`wordrace join`: follow an invitation."""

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
def join(connection: ConnectionOptions, link: str, plain: bool, high_contrast: bool) -> None:
    """Join a race or a match, or play a challenge, by its link or code.

    A link names its own server. With a bare code, give --server.
    """
    from wordrace_client.terminal import opening, spoilers

    where = read_link(link)
    ask_first(connection, where, spoilers.before_joining, "needed")
    sit_down(connection, partial(opening.join, link=where), plain, high_contrast, where)
