"""What is checked and loaded once, before any worker starts."""

import datetime
import ipaddress
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from wordrace.refusals import Refusal
from wordrace.rules import tiles
from wordrace.rules.days import puzzle_date
from wordrace.rules.languages import NO_LANGUAGE
from wordrace.rules.spelling import Word
from wordrace.words import SHIPPED, Dictionary, WordListError, shipped
from wordrace_server.node import Node
from wordrace_server.services.migrations import migrate
from wordrace_server.services.oversight.nodes import daily_settings, disagreements, running_nodes
from wordrace_server.services.words.sources import (
    FetchError,
    load_spec,
    parse_specs,
    read_secret_source,
)
from wordrace_server.settings import ServerSettings, StartupError
from wordrace_server.starting.recognising import recognise
from wordrace_server.store.health import redis_facts, storage_problems
from wordrace_server.store.redis.link import RedisDown
from wordrace_server.store.restoring import unfinished_restore

Say = Callable[[str], None]


def check(settings: ServerSettings) -> None:
    """Refuse a setting that cannot work, by the name of its flag."""
    if not re.fullmatch(r"[\w:.-]{0,64}", settings.key_prefix, re.ASCII):
        raise StartupError("--key-prefix may hold only letters, digits and _ : . -")
    try:
        ZoneInfo(settings.daily_zone or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise StartupError("--daily-zone must be a zone such as UTC or Europe/Berlin") from None
    try:
        if settings.daily_start:
            datetime.date.fromisoformat(settings.daily_start)
    except ValueError:
        raise StartupError("--daily-start must be a date such as 2027-01-31") from None
    if settings.public_url and not re.fullmatch(
        r"https?://[^\s/?#@\[]+[^\s?#]*|https?://\[[\da-fA-F:.]+\][^\s?#]*", settings.public_url
    ):
        raise StartupError("--public-url must be an address such as https://example.org/wordrace")
    for origin in settings.allowed_origins:
        if origin != "*" and not re.fullmatch(r"[a-z][\w+.-]*://[^\s/]+/?", origin):
            raise StartupError(
                f"--allowed-origins takes sites such as https://example.org: {origin!r}"
            )
    for proxy in settings.trusted_proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise StartupError(
                f"--trusted-proxies takes IP addresses or networks: {proxy!r}"
            ) from None
    if settings.identity_header is not None:
        _check_sign_in(settings)
    try:
        parse_specs(settings.dictionary, settings.language)
    except WordListError as error:
        raise StartupError(str(error)) from None


def _check_sign_in(settings: ServerSettings) -> None:
    if not re.fullmatch(r"[\w-]+", settings.identity_header or "", re.ASCII):
        raise StartupError("--identity-header must be a header's name, such as Remote-User")
    proxies = [ipaddress.ip_network(proxy) for proxy in settings.trusted_proxies]
    if not proxies or any(proxy.prefixlen == 0 for proxy in proxies):
        raise StartupError(
            "--identity-header needs --trusted-proxies with the address of your proxy alone,"
            " because whoever connects from there can be anybody"
        )


def describe_redis(url: str) -> str:
    """A Redis URL without its password, which may also be in the query."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


@asynccontextmanager
async def connected(settings: ServerSettings) -> AsyncIterator[Node]:
    """A node that serves nobody, for tools. Any failure of Redis becomes a `StartupError`."""
    assert settings.redis_url
    try:
        node = Node(settings)
    except (ValueError, TypeError):
        raise StartupError(
            "The Redis URL must be redis://, rediss://, unix:// or redis+sentinel://HOSTS/SERVICE,"
            " with known options only, and any / ? # @ in its password percent-encoded"
        ) from None
    try:
        await node.connect()
        yield node
    except RedisDown as error:
        where = describe_redis(settings.redis_url)
        raise StartupError(
            f"Cannot use Redis at {where} ({error.cause.rstrip('.')}). Start it, or correct the URL"
        ) from None
    finally:
        await node.stop()


async def prepare(settings: ServerSettings, say: Say, memory: Path | None = None) -> Sequence[Word]:
    """Check Redis, publish the host's dictionaries, and return the order of the daily words.

    `memory` is a file outside Redis, which notes the data that was there at the last start.
    """
    async with connected(settings) as node:
        await _check_redis(node, say)
        await migrate(node.store, settings)
        try:
            await publish_dictionaries(node, settings.dictionary, say, settings.language)
            order = await _daily_order(node, settings, say)
        except WordListError as error:
            raise StartupError(str(error)) from None
        node.puzzles.follow(await recognise(node.store, settings.daily_zone, memory, say))
        if order:
            first = await node.puzzles.begin_order()
            say(f"The daily order runs from {puzzle_date(first)} for {len(order):,} days.")
        others = [other.daily for other in await running_nodes(node.store)]
        for problem in disagreements([daily_settings(settings, order), *others]):
            say(f"Warning: {problem}")
        return order


async def _daily_order(node: Node, settings: ServerSettings, say: Say) -> Sequence[Word]:
    """The host's words, once it is sure that the daily can serve them."""
    name, source = settings.daily_dictionary, settings.daily_order
    # A host's list that has just been published may have the name of a shipped one.
    await node.dictionaries.refresh()
    try:
        language = (await node.dictionaries.spelling(name)).language
        # The host has already said that this dictionary's letters stay as they are written.
        if source and not (
            language or "".join((await node.dictionaries.current(name, None)).alphabet).isascii()
        ):
            language = NO_LANGUAGE
        order = read_secret_source(source, say, language) if source else ()
        if order or name not in SHIPPED:
            for length in {len(tiles(word.tiles)) for word in order} or {0}:
                await node.dictionaries.current(name, length)
    except Refusal as refusal:
        raise StartupError(f"The daily puzzle has no word list: {refusal.detail}") from None
    return order


def shipped_lender(name: str, length: int) -> Dictionary | None:
    return shipped(name, length) if length in SHIPPED.get(name, ()) else None


async def publish_dictionaries(
    node: Node, specs: Sequence[str], say: Say, languages: Sequence[str] = ()
) -> None:
    published: dict[str, dict[int, Dictionary]] = {}

    def borrow(name: str, length: int) -> Dictionary | None:
        if name in published:
            return published[name].get(length)
        return shipped_lender(name, length)

    for spec in parse_specs(specs, languages):
        try:
            loaded = load_spec(spec, borrow)
        except FetchError as error:
            if not (stored := await node.dictionaries.stored(spec.name)):
                raise
            say(f"Warning: {error}. Using the stored copy of {spec.name}.")
            published[spec.name] = stored
        else:
            say(loaded.report)
            published[spec.name] = loaded.dictionaries
            await node.dictionaries.publish(spec.name, loaded.dictionaries)
    await node.dictionaries.offer(list(published))


async def _check_redis(node: Node, say: Say) -> None:
    for facts in await redis_facts(node.store):
        if facts.kind == "redis" and int((facts.version or "7").partition(".")[0]) < 7:
            raise StartupError("This Redis is too old. Wordrace needs Redis 7 or later, or Valkey")
        for problem in facts.problems:
            say(f"Warning: {problem}")
        for line in facts.unchecked:
            say(f"Unchecked: {line}")
    for problem in await storage_problems(node.store):
        raise StartupError(problem)
    if advice := await unfinished_restore(node.store):
        raise StartupError(advice)
