import itertools
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support.servers import Redis, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
    server.check_log()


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
