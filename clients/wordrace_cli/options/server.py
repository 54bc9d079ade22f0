"""The server's settings as flags."""

import dataclasses
import os
from pathlib import Path
from typing import Any

import click

from wordrace_cli.options import Decorator, together
from wordrace_server.settings import ServerSettings


def server_options(*names: str) -> Decorator:
    """A flag and a `WORDRACE_*` variable for each named server setting, or for all of them."""
    settings = dataclasses.fields(ServerSettings)
    return together(*(_option(one) for one in settings if not names or one.name in names))


def settings_from(options: dict[str, Any]) -> ServerSettings:
    from wordrace_client.local import home

    for setting in dataclasses.fields(ServerSettings):
        if setting.metadata.get("commas") and setting.name in options:
            parts = (part.strip() for value in options[setting.name] for part in value.split(","))
            options[setting.name] = tuple(part for part in parts if part)
    # Compose and shells make a code that begins with $ empty, and that must not let everybody in.
    code = options.get("access_code", "not a setting of this command")
    if code == "" or (code is None and os.environ.get("WORDRACE_ACCESS_CODE") == ""):
        raise click.UsageError(
            "The access code is empty. Put a code that has a $ in single quotes. For a server that"
            " anybody may play on, do not set one"
        )
    given = {name: value for name, value in options.items() if value is not None}
    defaults: dict[str, Any] = {"data_dir": home.data_dir(), "cache_dir": home.cache_dir()}
    return ServerSettings(**defaults | given)


class _Repeated(click.types.StringParamType):
    """In a variable, values are separated by semicolons, since a path may hold spaces."""

    envvar_list_splitter = ";"


def _option(setting: dataclasses.Field[Any]) -> Decorator:
    about, default = setting.metadata, setting.default
    flag = setting.name.replace("_", "-")
    extra: dict[str, Any] = {"default": default, "show_default": default not in (None, ())}
    if isinstance(default, bool):
        flag = f"{flag}/--no-{flag}"
    elif isinstance(default, int):
        extra["type"] = click.IntRange(about.get("least"), about.get("most"))
    elif isinstance(default, float):
        extra["type"] = click.FloatRange(about.get("least"), about.get("most", 100_000))
    elif isinstance(default, tuple):
        extra |= {"multiple": True, "type": _Repeated()}
    elif "choices" in about:
        extra["type"] = click.Choice(about["choices"])
    elif setting.name.endswith("_dir"):
        extra["type"] = click.Path(file_okay=False, path_type=Path)
    return click.option(
        f"--{flag}",
        envvar=f"WORDRACE_{setting.name.upper()}",
        help=about["help"],
        hidden=about.get("hidden", False),
        **extra,
    )


storage_options = server_options("redis_url", "key_prefix", "data_dir")
