"""What describes a page of the home, and what a mode must do to show one."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple, Protocol

from rich.console import RenderableType
from rich.text import Text

from wordrace.text import printable
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text.wording import FAILURES, explain


class Entry(NamedTuple):
    """`key` is a letter or a number. Q is taken: it goes back."""

    key: str
    label: str
    run: Callable[[], Coroutine[Any, Any, None]]
    note: str = ""
    arrow: str = ""
    """Another key for it on the screen."""


class Question(NamedTuple):
    """`typed` is the answer that was refused, and `problem` says why."""

    title: str
    hint: str
    typed: str = ""
    problem: str = ""
    most: int | None = None
    """The characters that the screen's field has room for."""


class Page:
    """It is shown before it has loaded, and stays usable if it cannot."""

    title = ""
    is_front = False
    is_report = False
    """The body gets the screen, and the entries only a line or two below it."""
    on_paste: Callable[[str], Coroutine[Any, Any, None]] | None = None
    closed = False
    loaded = False
    problem = ""

    async def load(self) -> None:
        """Ask the server for whatever `body` and `entries` show."""

    def body(self) -> RenderableType:
        return ""

    def entries(self) -> list[Entry]:
        return []

    async def refresh(self) -> None:
        try:
            await self.load()
            self.loaded, self.problem = True, ""
        except FAILURES as failure:
            self.problem = explain(failure)


class Report(Page):
    """A page that is only read."""

    is_report = True

    def __init__(self, title: str, fetch: Callable[[], Awaitable[RenderableType]]) -> None:
        self.title = title
        self._fetch = fetch
        self._content: RenderableType = ""

    async def load(self) -> None:
        self._content = await self._fetch()

    def body(self) -> RenderableType:
        return self._content


class Confirmation(Page):
    """Declining comes first, so that a stray Enter is harmless."""

    def __init__(self, title: str, question: str, decline: str, agree: str) -> None:
        self.title = title
        self.agreed = False
        self._question = question
        self._labels = decline, agree

    def body(self) -> RenderableType:
        return Text(printable(self._question))

    def entries(self) -> list[Entry]:
        decline, agree = self._labels
        return [
            Entry("n", decline, partial(self._answer, False)),
            Entry("y", agree, partial(self._answer, True)),
        ]

    async def _answer(self, agreed: bool) -> None:
        self.closed, self.agreed = True, agreed


class Face(Protocol):
    """The full screen, or the line mode."""

    async def choose(self, page: Page) -> Entry | None:
        """Show the page, refresh it, and wait for a choice. None goes back."""

    async def carry_out(self, entry: Entry) -> None:
        """Run it. The player may give up waiting for it."""

    async def ask(self, question: Question) -> str:
        """Empty if the player gives no answer."""

    async def play(self, session: Session) -> None:
        """Until it ends or the player leaves it."""

    def tell(self, text: str, refusal: bool = False) -> None: ...

    def hand_over(self, text: str, what: str) -> None:
        """Give the player a text to paste elsewhere."""
