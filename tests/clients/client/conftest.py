from contextlib import AsyncExitStack

import pytest

from tests.support.relay import Relay
from wordrace_client import Client


@pytest.fixture
async def closing():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
def player(server, closing):
    async def player(name="Ada", url=None, **options):
        return await closing(Client(url or server.url, name=name, **options))

    return player


@pytest.fixture
async def relay(server, closing):
    return await closing(Relay(server.url))
