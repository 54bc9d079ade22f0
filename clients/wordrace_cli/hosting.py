"""What the host's commands share: server settings as flags, and a way into the stored data."""

import dataclasses
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from wordrace_server.settings import ServerSettings, StartupError

if TYPE_CHECKING:
    from wordrace_server.node import Node

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def server_options(*names: str) -> Callable[[F], F]:
    """A flag and a `WORDRACE_*` variable for each named server setting, or for all of them."""

    def decorate(command: F) -> F:
        for setting in reversed(dataclasses.fields(ServerSettings)):
            if not names or setting.name in names:
                command = _option(setting)(command)
        return command

    return decorate


storage_options = server_options("redis_url", "key_prefix", "data_dir")


def settings_from(options: dict[str, Any]) -> ServerSettings:
    from wordrace_client import home

    for setting in dataclasses.fields(ServerSettings):
        if setting.metadata.get("commas") and setting.name in options:
            parts = (part.strip() for value in options[setting.name] for part in value.split(","))
            options[setting.name] = tuple(part for part in parts if part)
    given = {name: value for name, value in options.items() if value is not None}
    defaults: dict[str, Any] = {"data_dir": home.data_dir(), "cache_dir": home.cache_dir()}
    return ServerSettings(**defaults | given)


@contextmanager
def one_line_errors() -> Iterator[None]:
    from wordrace.refusals import Refusal
    from wordrace.words import WordListError

    try:
        yield
    except (StartupError, Refusal, WordListError) as error:
        raise click.ClickException(str(error)) from None


def with_storage(
    options: dict[str, Any], work: Callable[["Node"], Awaitable[T]], *, exclusive: bool = False
) -> T:
    """Run `work` on the Redis of a URL, of a running local server, or of a data directory.

    `exclusive` work may begin a new data directory, but does not share one with its server.
    """
    import asyncio

    from wordrace_server.local_redis.data_dir import DataDir
    from wordrace_server.process.logs import configure_logs
    from wordrace_server.starting.preparing import check, connected

    async def run() -> T:
        async with connected(settings) as node:
            return await work(node)

    if options.get("redis_url") and _on_command_line("data_dir"):
        if _on_command_line("redis_url"):
            raise click.UsageError("Give either --redis-url or --data-dir")
        options = options | {"redis_url": None}
    settings = settings_from(options)
    configure_logs(dataclasses.replace(settings, log_level="error"))
    with one_line_errors(), ExitStack() as stack:
        check(settings)
        if not settings.redis_url:
            assert settings.data_dir
            folder = DataDir(settings.data_dir)
            if not exclusive and not folder.exists:
                raise StartupError(f"{folder.path} holds no data. Give --data-dir or --redis-url")
            if not exclusive and (running := folder.running()):
                url, prefix = running.redis_url, running.key_prefix
            else:
                folder.wait_for_temporary_server()
                prefix = settings.key_prefix
                url = stack.enter_context(folder.open(prefix)).url
            settings = dataclasses.replace(settings, redis_url=url, key_prefix=prefix)
        return asyncio.run(run())


def _on_command_line(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source == click.core.ParameterSource.COMMANDLINE


class _Repeated(click.types.StringParamType):
    """In a variable, values are separated by semicolons, since a path may hold spaces."""

    envvar_list_splitter = ";"


def _option(setting: dataclasses.Field[Any]) -> Callable[[F], F]:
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
