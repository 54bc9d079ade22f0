"""The wait for a quick match."""

from collections.abc import Callable

from wordrace_client import Client, Game, Ticket


class Queueing:
    def __init__(self, client: Client) -> None:
        self.meets_bots = False
        self._client = client
        self._ticket: Ticket | None = None

    @property
    def offer(self) -> str | None:
        return self._ticket.offer if self._ticket and self._ticket.waiting else None

    async def begin(self, bots: bool) -> bool:
        """Take a place, and give up the last one. False if that has just led to a match."""
        if self._ticket and await self._ticket.cancel():
            return False
        self.meets_bots = bots
        self._ticket = await self._client.queue(bots=bots)
        return True

    async def accept_offer(self) -> None:
        if self._ticket:
            await self._ticket.accept()

    async def match(self, on_news: Callable[[], None]) -> Game:
        ticket = self._ticket
        assert ticket, "the wait has not begun"
        if await ticket.offered():
            on_news()
        return await ticket.match()
