"""The wait for a quick match."""

from collections.abc import Callable
from time import monotonic

from wordrace.protocol import Company
from wordrace_client import Client, Game, Refusal, Ticket


class Queueing:
    def __init__(self, client: Client) -> None:
        self.meets_bots = False
        self._client = client
        self._ticket: Ticket | None = None
        self._since = monotonic()

    @property
    def waited_ms(self) -> int:
        return int(1000 * (monotonic() - self._since))

    @property
    def offer(self) -> str | None:
        return self._ticket.offer if self._ticket and self._ticket.waiting else None

    @property
    def company(self) -> Company | None:
        return self._ticket.company if self._ticket else None

    @property
    def refusal(self) -> Refusal | None:
        return self._ticket.refusal if self._ticket else None

    async def begin(self, bots: bool) -> bool:
        """Take a place, and give up the last one. False if that has just led to a match."""
        if self._ticket is None:
            self._since = monotonic()
        elif await self._ticket.cancel():
            return False
        self.meets_bots = bots
        self._ticket = await self._client.queue(bots=bots, patient=False)
        return True

    def forget(self) -> None:
        """The last wait has had its match, so the next one starts afresh."""
        self._ticket = None

    async def accept_offer(self) -> None:
        if self._ticket:
            await self._ticket.accept()

    async def match(self, on_news: Callable[[], None]) -> Game:
        ticket = self._ticket
        assert ticket, "the wait has not begun"
        async for _ in ticket.changes():
            on_news()
        return await ticket.match()
