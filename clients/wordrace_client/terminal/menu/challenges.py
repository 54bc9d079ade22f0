"""The words that the player has set for friends."""

from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.protocol import Challenge
from wordrace.rules.settings import MAX_LENGTH
from wordrace_client.terminal.menu.home import Home
from wordrace_client.terminal.menu.page import Entry, Page, Question
from wordrace_client.terminal.text import homework
from wordrace_client.terminal.text.wording import counted

_WORD = Question(
    "A new challenge", "Type the word. Your friends get one try each.", most=MAX_LENGTH
)


class Challenges(Page):
    title = "Your challenges"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._made: list[Challenge] = []

    async def load(self) -> None:
        async with self._home.reading() as client:
            self._made = await client.challenges() if client.player else []

    def body(self) -> RenderableType:
        return Text("A challenge is a word that friends play when they like.")

    def entries(self) -> list[Entry]:
        made = [
            Entry(str(number), homework.label(one), partial(self._open, one.id), _note(one))
            for number, one in enumerate(self._made, 1)
        ]
        return [Entry("n", "New challenge", self._create), *made]

    async def _open(self, id: str) -> None:
        await self._home.browse(_Attempts(self._home, id))

    async def _create(self) -> None:
        async def create(word: str) -> str:
            async with self._home.acting() as client:
                name = await self._home.dictionary(client)
                made = await client.create_challenge(word, dictionary=name)
                return (await client.invitation(made.id, "challenge")).url

        if link := await self._home.ask(_WORD, create):
            self._home.face.tell(f"Send this link: {link}")


def _note(made: Challenge) -> str:
    if made.word_count > 1:
        return f"{made.word_count} words, begun by {made.attempt_count:,}"
    return f"{made.settings.length} letters, {counted(made.attempt_count, 'attempt')}"


class _Attempts(Page):
    """It shows letters only on request: a friend may be reading the link off this screen."""

    title = "Challenge"
    is_report = True

    def __init__(self, home: Home, id: str) -> None:
        self._home = home
        self._id = id
        self._letters = False
        self._link = ""
        self._report: RenderableType = ""

    async def load(self) -> None:
        async with self._home.reading() as client:
            found = await client.challenge(self._id)
            link = await client.invitation(self._id, "challenge")
        report = homework.report(found, client.player_id, client.now(), self._letters)
        self._link = link.url
        self._report = Group(report, "", Text(f"Its link is {link}"), Text(link.advice, "dim"))

    def body(self) -> RenderableType:
        return self._report

    def entries(self) -> list[Entry]:
        letters = Entry("s", f"{'Hide' if self._letters else 'Show'} the letters", self._toggle)
        return [Entry("i", "Invite", self._invite), letters] if self._link else []

    async def _invite(self) -> None:
        self._home.face.hand_over(self._link, "The link")

    async def _toggle(self) -> None:
        self._letters = not self._letters
