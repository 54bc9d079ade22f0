"""The homework that the player has begun, and following any invitation under a fit name."""

from functools import partial

from rich.console import RenderableType

from wordrace.protocol import Challenge
from wordrace.rules.names import MAX_NAME, clean_name
from wordrace_client import BadRequest, Client, Link
from wordrace_client.terminal.menu.home import Home
from wordrace_client.terminal.menu.page import Entry, Page, Question, Report
from wordrace_client.terminal.session import lookup, opening
from wordrace_client.terminal.text import homework
from wordrace_client.terminal.text.wording import NAME_HERE, explain


async def take_part(home: Home, link: Link) -> None:
    """Homework with nothing left to play opens as its summary."""

    async def checked(typed: str) -> str:
        return clean_name(typed)

    async def summary() -> RenderableType:
        assert done
        return homework.report(done, you)

    async with home.reading(link) as client:
        done, you = await lookup.past_homework(client, link), client.player_id
    if done:
        return await home.browse(Report("Homework", summary))
    name = None
    while True:
        try:
            return await home.play(partial(opening.join, link=link, name=name), link)
        except BadRequest as refusal:
            if refusal.reason != "name_unfit":
                raise
            question = Question(NAME_HERE, "", problem=explain(refusal), most=MAX_NAME)
        if (name := await home.ask(question, checked)) is None:
            return None


class Homework(Page):
    title = "Homework"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._begun: list[Challenge] = []

    async def load(self) -> None:
        async with self._home.reading() as client:
            await self.look(client)

    async def look(self, client: Client) -> None:
        self._begun = await client.homework() if client.player else []

    def entries(self) -> list[Entry]:
        return [
            Entry(
                str(number),
                homework.label(one),
                partial(take_part, self._home, Link(one.id, "challenge")),
                homework.note(one),
            )
            for number, one in enumerate(self._begun, 1)
        ]

    def summary(self) -> str:
        left = sum(not homework.is_over(one) for one in self._begun)
        return f"{left} to finish" if left else "nothing to finish"
