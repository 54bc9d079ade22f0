"""What the host's commands share: a way into the stored data."""

import dataclasses
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from wordrace_cli.options.server import settings_from
from wordrace_cli.output import waiting
from wordrace_server.settings import StartupError

if TYPE_CHECKING:
    from wordrace_server.node import Node

T = TypeVar("T")


@contextmanager
def one_line_errors() -> Iterator[None]:
    from wordrace.refusals import Refusal
    from wordrace.words import WordListError
    from wordrace_server.store.backup import BackupError

    try:
        yield
    except (StartupError, BackupError, Refusal, WordListError) as error:
        raise click.ClickException(str(error)) from None


def with_storage(
    options: dict[str, Any],
    work: Callable[["Node"], Awaitable[T]],
    *,
    exclusive: bool = False,
    doing: str = "Working",
) -> T:
    """Run `work` on the Redis of a URL, of a running local server, or of a data directory.

    It names that data on standard error, so that a wrong URL or directory is noticed.
    `exclusive` work may begin a new data directory, but does not share one with its server.
    """
    import asyncio

    from wordrace_server.local_redis.data_dir import DataDir
    from wordrace_server.process.logs import configure_logs
    from wordrace_server.starting.preparing import check, connected, describe_redis

    async def run() -> T:
        async with connected(settings) as node:
            named = f"Using the data in {where}, with the key prefix {settings.key_prefix}"
            click.echo(named, err=True)
            return await work(node)

    if options.get("redis_url") and _on_command_line("data_dir"):
        if _on_command_line("redis_url"):
            raise click.UsageError("Give either --redis-url or --data-dir")
        options = options | {"redis_url": None}
    settings = settings_from(options)
    configure_logs(dataclasses.replace(settings, log_level="error"))
    with one_line_errors(), ExitStack() as stack:
        check(settings)
        if settings.redis_url:
            where = f"Redis at {describe_redis(settings.redis_url)}"
        else:
            assert settings.data_dir
            folder = DataDir(settings.data_dir)
            where = str(folder.path.absolute())
            if not exclusive and not folder.exists:
                raise StartupError(f"{folder.path} holds no data. Give --data-dir or --redis-url")
            if not exclusive and (running := folder.running()):
                url, prefix = running.redis_url, running.key_prefix
            else:
                prefix = settings.key_prefix
                with waiting("Opening the data"):
                    folder.wait_for_temporary_server()
                    url = stack.enter_context(folder.open(prefix)).url
            settings = dataclasses.replace(settings, redis_url=url, key_prefix=prefix)
        with waiting(doing):
            return asyncio.run(run())


def _on_command_line(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source == click.core.ParameterSource.COMMANDLINE
