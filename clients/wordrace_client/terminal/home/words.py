"""The choice of a dictionary."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.protocol import DictionaryInfo
from wordrace.rules import printable
from wordrace_client.terminal import choosing
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.page import Entry, Page

_ABOUT = "Your games use this dictionary. Each has its own daily, streak and leagues."


class Words(Page):
    title = "Words"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._offered: list[DictionaryInfo] = []
        self._chosen: str | None = None

    async def load(self) -> None:
        async with self._home.reading() as client:
            self._offered = await client.dictionaries()
            self._chosen = self._home.profile(client).dictionary()

    def body(self) -> RenderableType:
        return Text(_ABOUT)

    def entries(self) -> list[Entry]:
        if not self._offered:
            return []
        named = [
            self._entry(str(number), printable(one.name), one.name)
            for number, one in enumerate(self._offered, 1)
        ]
        return [*named, self._entry("u", "The server's usual", None)]

    def _entry(self, key: str, label: str, name: str | None) -> Entry:
        note = "your choice" * (name == self._chosen)
        return Entry(key, label, partial(self._choose, name), note)

    async def _choose(self, name: str | None) -> None:
        async with self._home.reading() as client:
            await choosing.remember(client, self._home.profile(client), name)
        self.closed = True
