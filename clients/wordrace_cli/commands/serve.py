from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from wordrace_cli.hosting import one_line_errors
from wordrace_cli.options.server import server_options, settings_from
from wordrace_cli.output import waiting


@click.command()
@server_options()
def serve(**options: Any) -> None:
    """Run a server.

    Each option is also a variable: --public-url is WORDRACE_PUBLIC_URL. A switch takes on or off
    there, and the values of a repeatable option are separated by semicolons.
    """

    def say(text: str) -> None:
        starting.close()
        click.echo(text)

    with one_line_errors(), ExitStack() as starting:
        starting.enter_context(waiting("Starting"))
        import wordrace_web
        from wordrace_server.starting import serving

        web_root = Path(wordrace_web.__file__).parent / "static"
        serving.serve(settings_from(options), web_root, say)
