"""The home in the line mode: a page is a list, and a line picks from it."""

from collections.abc import Callable
from functools import partial

from wordrace.text import printable
from wordrace_client.terminal.menu.page import Entry, Page, Question
from wordrace_client.terminal.plain.commands import as_text
from wordrace_client.terminal.plain.conversation import Conversation
from wordrace_client.terminal.plain.reader import LineReader
from wordrace_client.terminal.session import Session

_BACK = ("q", "quit", "exit", "back")
_AGAIN = ("", "?", "help")
_SHORTEST_CODE = 8


class PlainHome:
    def __init__(self, say: Callable[[str], None], scripted: bool) -> None:
        self._say = say
        self._scripted = scripted
        self._reader = LineReader()
        self._listed = ""

    async def choose(self, page: Page) -> Entry | None:
        if self._reader.ended:
            return None
        await self._list(page)
        while (line := await self._reader.line()) is not None:
            typed = line.removeprefix("/").casefold()
            if typed in _BACK:
                break
            if typed in _AGAIN:
                self._listed = ""
                await self._list(page)
                continue
            entries = page.entries()
            meant = [entry for entry in entries if typed == entry.key] or [
                entry for entry in entries if f"{entry.label} ".casefold().startswith(f"{typed} ")
            ]
            if len(meant) == 1:
                return meant[0]
            if page.on_paste and len(line) >= _SHORTEST_CODE:
                return Entry("", "", partial(page.on_paste, line))
            self._say("That is not one of the choices. Enter lists them again.")
        return None

    async def carry_out(self, entry: Entry) -> None:
        await entry.run()

    async def ask(self, question: Question) -> str:
        self._say(question.problem or f"{question.title.rstrip('?')}. {question.hint}")
        self._say(f"{'Try again. ' * bool(question.problem)}An empty line goes back.")
        return await self._reader.line() or ""

    async def play(self, session: Session) -> None:
        self._listed = ""
        await Conversation(session, self._say, self._scripted, self._reader).run()

    def tell(self, text: str, refusal: bool = False) -> None:
        self._say(printable(text))

    def hand_over(self, text: str, what: str) -> None:
        self._say(f"\n{text}\n")

    async def _list(self, page: Page) -> None:
        """A page that has just been read out is not read out again."""
        await page.refresh()
        entries = [
            f"{entry.key.upper()}: {', '.join(filter(None, [entry.label, entry.note]))}"
            for entry in page.entries()
        ]
        listed = "\n".join(filter(None, [page.title, page.problem, as_text(page.body()), *entries]))
        if listed != self._listed:
            self._listed = listed
            self._say(f"\n{listed}")
        choice = "Type a choice's letter or number, and press Enter. " * bool(entries)
        self._say(f"{choice}Q {'quits' if page.is_front else 'goes back'}.")
