"""The entry point: finds the commands in `commands/` by their module names."""

import pkgutil
from importlib import import_module

import click

from wordrace_cli import commands


class _Commands(click.Group):
    """`wordrace NAME` runs the click command `NAME` of `commands/NAME.py` or `commands/NAME/`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordrace")
def main() -> None:
    """Race friends and bots on the same word.

    Start with `wordrace play` for a solo game, `wordrace race` to invite a friend, or
    `wordrace match` for a whole evening.
    """
