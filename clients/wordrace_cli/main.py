"""The entry point: finds the commands in `commands/` by their module names."""

import gc
import pkgutil
import sys
from importlib import import_module

import click

from wordrace_cli import commands


class _Commands(click.Group):
    """`wordrace NAME` runs the click command `NAME` of `commands/NAME.py` or `commands/NAME/`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """On a terminal, no command at all means `home`, which takes any options that follow."""
        own = {*self.list_commands(ctx), *ctx.help_option_names, "--version"}
        commandless = not args or (args[0].startswith("-") and own.isdisjoint(args))
        if commandless and _on_a_terminal() and not ctx.resilient_parsing:
            args = ["home", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command


def _on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordrace")
def main() -> None:
    """Race friends and bots on the same word.

    Start with `wordrace play` for a solo game, `wordrace race` to invite a friend, or
    `wordrace match` for a whole evening.
    """
    # Most of a short command's time goes on imports, which make many objects and no garbage.
    gc.set_threshold(50_000)
    # httpx imports its own command line, and with it Rich and Pygments, unless that fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
