"""The wait for a quick match."""

from collections.abc import Callable
from time import monotonic
from typing import cast

from wordrace.protocol import BotName, Company
from wordrace_client import Client, Game, Refusal, Ticket


class Queueing:
    def __init__(self, client: Client) -> None:
        self.meets_bots = False
        self.dictionary: str | None = None
        self._client = client
        self._ticket: Ticket | None = None
        self._since = monotonic()
        self._earlier_offer: str | None = None

    @property
    def waited_ms(self) -> int:
        return int(1000 * (monotonic() - self._since))

    @property
    def offer(self) -> str | None:
        """It outlasts a change of whom to meet."""
        ticket = self._ticket
        return ticket.offer or self._earlier_offer if ticket and ticket.waiting else None

    @property
    def company(self) -> Company | None:
        return self._ticket.company if self._ticket else None

    @property
    def refusal(self) -> Refusal | None:
        return self._ticket.refusal if self._ticket else None

    async def begin(self, bots: bool) -> bool:
        """Take a place, and give up the last one. False if that has just led to a match."""
        self._earlier_offer = self.offer
        if self._ticket is None:
            self._since = monotonic()
        elif await self._ticket.cancel():
            return False
        self._ticket = await self._client.queue(
            bots=bots, patient=False, dictionary=self.dictionary
        )
        self.meets_bots = bots
        return True

    def forget(self) -> None:
        """The last wait has had its match, so the next one starts afresh."""
        self._ticket = None

    async def accept_offer(self) -> None:
        if self._ticket:
            await self._ticket.accept(cast("BotName | None", self.offer))

    async def match(self, on_news: Callable[[], None]) -> Game:
        ticket = self._ticket
        assert ticket, "the wait has not begun"
        async for _ in ticket.changes():
            on_news()
        return await ticket.match()
