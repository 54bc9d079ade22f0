"""The races that take no options. `wordrace race` and `wordrace match` have the rest."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text

from wordrace.rules import Options
from wordrace_client.terminal import opening
from wordrace_client.terminal.home.home import Home
from wordrace_client.terminal.home.page import Entry, Page
from wordrace_client.terminal.sitting import Opening


class Racing(Page):
    title = "Race friends"

    def __init__(self, home: Home) -> None:
        self._home = home

    def body(self) -> RenderableType:
        return Text("You get a link, which opens in a browser or a terminal.")

    def entries(self) -> list[Entry]:
        race = partial(opening.race, options=Options(mode="race"), new=False)
        match = partial(opening.match, fields={"settings": Options()}, bots=(), new=False)
        bot = partial(race, bots=["entropy"], options=Options(mode="race", win="fewest"))
        return [
            Entry("m", "A match", partial(self._play, match), "rounds for up to 100"),
            Entry("r", "One race", partial(self._play, partial(race, bots=())), "for two"),
            Entry("b", "Race a bot", partial(self._play, bot), "fewest guesses win"),
        ]

    async def _play(self, begin: Opening) -> None:
        self.closed = True
        await self._home.play(begin)
