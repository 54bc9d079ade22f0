import subprocess
from contextlib import asynccontextmanager
from functools import partial

import pytest

from tests.clients.client.terminal.driving import Terminal
from tests.support import servers
from tests.support.forks import WORDRACE, launch
from wordrace.rules import Options
from wordrace_client import Client
from wordrace_client.terminal.screens.app import SessionApp
from wordrace_client.terminal.session import Session, opening


@pytest.fixture
def terminal(server, monkeypatch):
    """Opens the full-screen client at 80x24: on a new game with these settings, or by `begin`."""
    monkeypatch.delenv("NO_COLOR", raising=False)

    @asynccontextmanager
    async def open_terminal(begin=None, url=server.url, token=None, name="Ada", **settings):
        begin = begin or partial(opening.play, options=Options(**settings), new=True)
        async with Client(url, name=name, token=token) as client, Session(client) as session:
            await begin(session)
            async with SessionApp(session).run_test(size=(80, 24)) as pilot:
                yield Terminal(pilot, session)

    return open_terminal


@pytest.fixture
def environment(tmp_path):
    return servers.environment(tmp_path / "home") | {"PYTHONUTF8": "1"}


@pytest.fixture
def piped(server, environment):
    """Starts a command with pipes for its input and output."""
    started = []

    def start(*arguments):
        process = launch(
            [*WORDRACE, *arguments],
            env=environment | {"WORDRACE_SERVER": server.url},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
