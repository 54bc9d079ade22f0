"""The races that take no options. `wordrace race` and `wordrace match` have the rest."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.rules import Options
from wordrace_client.terminal import opening
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.page import Entry, Page
from wordrace_client.terminal.sitting import Sitting


async def _match(sitting: Sitting, dictionary: str | None) -> None:
    await opening.match(sitting, {"settings": Options(dictionary=dictionary)}, (), new=False)


async def _race(sitting: Sitting, dictionary: str | None) -> None:
    await opening.race(sitting, Options(mode="race", dictionary=dictionary), (), new=False)


async def _race_a_bot(sitting: Sitting, dictionary: str | None) -> None:
    options = Options(mode="race", win="fewest", dictionary=dictionary)
    await opening.race(sitting, options, ["entropy"], new=False)


class Racing(Page):
    title = "Race friends"

    def __init__(self, home: Home) -> None:
        self._home = home

    def body(self) -> RenderableType:
        return Text("You get a link, which opens in a browser or a terminal.")

    def entries(self) -> list[Entry]:
        return [
            Entry("m", "A match", partial(self._play, _match), "rounds for up to 100"),
            Entry("r", "One race", partial(self._play, _race), "for two"),
            Entry("b", "Race a bot", partial(self._play, _race_a_bot), "fewest guesses win"),
        ]

    async def _play(self, begin: Callable[[Sitting, str | None], Awaitable[None]]) -> None:
        self.closed = True
        await self._home.play_new(begin)
