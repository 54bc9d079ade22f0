"""Finding a game's rematch, and looking at it from outside."""

import asyncio
from collections.abc import AsyncIterator

from wordrace.protocol import View
from wordrace_client import Client, Game, Link
from wordrace_client.terminal.session.lookup import locate

_GLANCE_SECONDS = 2


async def latest(client: Client, game: Game) -> Game:
    """Ask for the rematch. If the others have played on meanwhile, give their current round."""
    rematch = await game.rematch()
    if rematch.view.rematch and (link := await locate(client, Link(rematch.id))).id != rematch.id:
        await rematch.leave()
        return await client.watch(link)
    return rematch


async def glances(client: Client, id: str) -> AsyncIterator[View]:
    """A player's socket would count as having come, and the rematch would wait for ever."""
    while True:
        yield await client.rest.view(id)
        await asyncio.sleep(_GLANCE_SECONDS)
