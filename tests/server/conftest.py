import json
from contextlib import ExitStack
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from tests.support.loop_clock import LoopClock
from tests.support.proxy import Proxy
from tests.support.servers import Server
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.kinds import KINDS


@pytest.fixture(scope="session")
def word_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    (folder / "one.txt").write_text("crane\n")
    return folder


@pytest.fixture(
    scope="session",
    params=[
        pytest.param(kind, marks=pytest.mark.xdist_group(kind)) for kind in ("fakeredis", "redis")
    ],
)
def nodes(request, tmp_path_factory, word_files):
    """Two server processes on one Redis. The dictionary `one` has only the answer `crane`."""
    settings = {"dictionary": f"one={word_files / 'one.txt'},@en"}
    if request.param == "redis":
        settings |= {"redis_url": request.getfixturevalue("redis_url"), "key_prefix": "nodes:"}
    with ExitStack() as stack:
        first = Server(tmp_path_factory.mktemp("node"), **settings)
        stack.callback(first.stop)
        first.start()
        if request.param == "fakeredis":
            settings = json.loads((first.data_dir / "server.json").read_text())
        shared = {name: settings[name] for name in ("redis_url", "key_prefix")}
        second = Server(tmp_path_factory.mktemp("node"), **shared)
        stack.callback(second.stop)
        yield first, second.start()


@pytest.fixture
async def ada(wire, nodes):
    return await wire.hello(nodes[0], "Ada")


@pytest.fixture
async def bob(wire, nodes):
    """On another node than Ada."""
    return await wire.hello(nodes[1], "Bob")


@pytest.fixture
async def stranger(wire, nodes):
    return await wire.hello(nodes[1])


@pytest.fixture
async def node(own_redis):
    """A node in this process, which serves nobody."""
    async with connected(ServerSettings(**own_redis)) as node:
        yield node


@pytest.fixture
def new_kinds():
    """Kinds that the test declares are forgotten after it."""
    with patch.dict(KINDS):
        yield KINDS


@pytest.fixture
async def loop_clock():
    return LoopClock()


@pytest.fixture
async def redis_proxy(redis_url):
    """A way to the shared Redis that the test can damage."""
    async with Proxy(urlsplit(redis_url).port) as proxy:
        yield proxy
