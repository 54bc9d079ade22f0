"""A bot's waits for a rival on the ladder."""

import asyncio
from collections.abc import Callable

from wordrace.english import duration
from wordrace_client.client import Client
from wordrace_client.game import Game
from wordrace_client.residency import Residency
from wordrace_client.ticket import Ticket


class Ladder:
    """The races and matches of a `residency` come first: a lane has only a place that is over."""

    def __init__(
        self,
        client: Client,
        say: Callable[[str], None],
        dictionary: str | None,
        residency: Residency | None,
    ) -> None:
        self._client = client
        self._say = say
        self._dictionary = dictionary
        self._residency = residency
        self._has_rested = False

    async def room(self, lane: int) -> None:
        """Wait until hosts have fewer than `lane` of the bot's places."""
        if self._residency:
            await self._residency.wait_for(lambda engagements: len(engagements) < lane)

    async def next_match(self, lane: int) -> Game | None:
        """None if a host has taken the lane's place first."""
        ticket = await self._client.queue(patient=False, dictionary=self._dictionary)
        matched = asyncio.create_task(ticket.accept())
        displaced = asyncio.create_task(self._displaced(lane))
        telling = asyncio.create_task(self._tell_waits(ticket))
        try:
            await asyncio.wait([matched, displaced], return_when=asyncio.FIRST_COMPLETED)
            return matched.result() if matched.done() else await ticket.cancel() or ticket.game
        finally:
            for task in (matched, displaced, telling):
                task.cancel()
            await asyncio.gather(matched, displaced, telling, return_exceptions=True)
            await ticket._withdraw()

    async def _displaced(self, lane: int) -> None:
        if self._residency is None:
            await asyncio.Future()
        else:
            await self._residency.wait_for(lambda engagements: len(engagements) >= lane)

    async def _tell_waits(self, ticket: Ticket) -> None:
        """A bot that has used its allowance rests before every game, so once is enough."""
        told = None
        async for _ in ticket.changes():
            if ticket.rest and not self._has_rested:
                self._has_rested = True
                self._say(
                    "This bot has played its share for now, so it rests for"
                    f" {duration(ticket.rest)}. The ladder then goes on at a slower pace."
                )
            refusal = ticket.refusal
            if refusal and refusal.code == "unavailable" and refusal.reason != told:
                told = refusal.reason
                self._say(f"Waiting for the server: {refusal}.")
