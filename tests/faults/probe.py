"""A player whose solo games have a known word, so that a fault can be aimed at one guess."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import httpx
import pytest

from tests.faults.bot import insist
from tests.support.waiting import eventually
from wordrace_client import Client, Unavailable

ANSWER, MISSES = "pizza", ("crane", "moist", "blurb")
#: The longest that a command may wait for `unavailable`. A node gives a silent Redis 2.5 s.
REFUSAL_SECONDS = 5


class Probe:
    def __init__(self, deployment, bot, journal):
        self.bot = bot
        self.refusal_seconds = []
        self._deployment = deployment
        self._journal = journal

    @asynccontextmanager
    async def game(self):
        """Inside, the first guess of a new game has just been acknowledged."""
        game = await insist(lambda: self.bot.client.create(word=ANSWER))
        await self.bot.guess(self.bot.follow(game), MISSES[0])
        yield game
        await self.bot.guess(game, ANSWER)
        await self.bot.see_out(game)

    @asynccontextmanager
    async def devices(self):
        """The probe's game, and on each node a device of theirs that never tries twice."""
        token = self.bot.client.identity.token
        async with self.game() as game, AsyncExitStack() as stack:
            devices = []
            for node in self._deployment.nodes:
                client = Client(node.url, token=token, patience=0, timeout=30)
                stack.push_async_callback(client.close)
                await insist(client.connect)
                devices.append((client, await insist(partial(client.watch, game.id))))
            yield game, devices

    async def is_refused(self, devices):
        """The guess is the one that the probe makes afterwards, in case it gets through late."""

        async def refuses(client, game):
            began = time.monotonic()
            with pytest.raises(Unavailable, match="storage"):
                await game.guess(ANSWER, len(self._journal.guesses[game.id, game.view.you]) + 1)
            self.refusal_seconds.append(time.monotonic() - began)
            assert self.refusal_seconds[-1] < REFUSAL_SECONDS

        async def is_not_ready(http, node):
            assert (await http.get(f"{node.url}/readyz")).status_code == 503
            assert (await http.get(f"{node.url}/healthz")).status_code == 200

        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=15) as http:
            await asyncio.gather(
                *(refuses(*device) for device in devices),
                *(is_not_ready(http, node) for node in self._deployment.nodes),
            )

    @asynccontextmanager
    async def unanswered_commit(self):
        """Inside, Redis has stored the probe's guess, and the node has not been told so."""
        word = MISSES[1]
        async with self.game() as game:
            primary = self._deployment.primary_of(game.id)
            needles = f'"id":"{game.id}"', f'"word":"{word}"', f'"tiles":"{ANSWER}"'
            caught = primary.proxy.deafen_at(*map(str.encode, needles))
            guessing = asyncio.create_task(self.bot.guess(game, word))
            try:
                connection = await caught
                await self._deployment.stored_when(game.id, lambda g: len(g.seats[0].rows) == 2)
                await eventually(lambda: b":1\r\n" in connection.swallowed, what="the lost reply")
                assert not guessing.done()
                yield connection
                await guessing
            finally:
                guessing.cancel()
