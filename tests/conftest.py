import gc
import itertools
import os
import secrets
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import forks
from tests.support.disk import folder_in_memory
from tests.support.long_run import LONG
from tests.support.noon import move_to_noon
from tests.support.servers import Redis, Server
from tests.support.wire import Wire

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

#: `make test` leaves these out, and any test with the mark `slow`. They drive a browser, tmux or
#: a whole deployment, start many processes, install something, or search at length.
SLOW = [
    "clients/cli/commands/test_bench.py",
    "clients/client/terminal/menu/test_home.py",
    "clients/client/terminal/test_tmux.py",
    "clients/web",
    "compatibility",
    "deploy",
    "faults",
    "loadtests",
    "server/starting/test_recognising.py",
    "server/starting/test_serving.py",
    "server/starting/test_tunnel.py",
    "server/store/test_backup.py",
    "server/store/test_continuity.py",
    "server/store/test_restoring.py",
    "server/store/test_snapshot.py",
    "shared/solver/test_choice.py",
    "support",
]
_SLOW_PATHS = {Path(__file__).parent / name for name in SLOW}


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    move_to_noon()
    # On a busy disk, one fsync can hold Redis up for longer than a node waits for an answer.
    if memory := folder_in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", memory)
    # numpy would start a thread for each core, in every process.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The usual threshold has the collector go through the libraries again and again.
    gc.set_threshold(50_000, 10, 100)
    # A background job ignores SIGINT, and one under `nohup` SIGHUP. So would every program that a
    # test starts and signals. A handler is not inherited, and this one still ignores the signal.
    for number in (signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_ignore_collect(collection_path, config):
    """Every worker of `make test` would import the slow tests, only to leave them out."""
    if config.option.markexpr == "not slow" and collection_path in _SLOW_PATHS:
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    if gone := [str(path) for path in _SLOW_PATHS if not path.exists()]:
        raise pytest.UsageError(f"SLOW in {__file__} names what does not exist: {', '.join(gone)}")
    for item in items:
        long = item.get_closest_marker("long")
        if long or not _SLOW_PATHS.isdisjoint([item.path, *item.path.parents]):
            item.add_marker("slow")
        if long and not LONG:
            item.add_marker(pytest.mark.skip("part of the long run"))


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    forks.allowed = not item.get_closest_marker("slow")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    redis = Redis(tmp_path_factory.mktemp("redis")).start()
    yield redis.url
    redis.stop()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on embedded Redis, for every test that needs nothing special."""
    server = Server(tmp_path_factory.mktemp("server")).start()
    yield server
    server.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server with these settings, and stops it after the test."""
    numbers = itertools.count()

    def start(wait=True, **settings):
        server = Server(tmp_path / f"server{next(numbers)}", **settings)
        stack.callback(server.stop)
        return server.start(wait)

    with ExitStack() as stack:
        yield start


@pytest.fixture
def own_redis(redis_url):
    """Server settings for data that no other test touches."""
    return {"redis_url": redis_url, "key_prefix": f"{secrets.token_hex(4)}:"}


@pytest.fixture
async def wire():
    async with Wire() as wire:
        yield wire


@pytest.fixture
def start_redis(tmp_path):
    """Starts a Redis of the test's own with these options, and stops it after the test."""
    numbers = itertools.count()

    def start(*options):
        redis = Redis(tmp_path / f"redis{next(numbers)}", *options)
        stack.callback(redis.stop)
        return redis.start()

    with ExitStack() as stack:
        yield start
