"""What every page can do: reach a server, open another page, ask, and play."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol, TypeVar

from wordrace.rules.names import MAX_NAME, clean_name
from wordrace_client import Client, ClientError, Link, Profile
from wordrace_client.terminal.menu.page import Confirmation, Face, Page, Question
from wordrace_client.terminal.session import Opening, Session, lookup, sharing
from wordrace_client.terminal.text.wording import FAILURES, explain

T = TypeVar("T")

_FIRST_NAME = Question("What is your name?", "Other players will see it.", most=MAX_NAME)


class Door(Protocol):
    """Gives a client for the link's server, or else the usual one.

    Only for somebody who `acts` does it make a player, if there is none.
    """

    def __call__(
        self,
        link: Link | None,
        acts: bool,
        notify: Callable[[str], None],
        ask_name: Callable[[], Awaitable[str]] | None = None,
    ) -> AbstractAsyncContextManager[Client]: ...

    def profile(self, client: Client) -> Profile: ...


class Home:
    """Each thing that it does has a connection of its own.

    So it needs no server to stay open, and to the others, going home is the same as quitting.
    """

    def __init__(self, door: Door, face: Face, high_contrast: bool) -> None:
        self.face = face
        self._door = door
        self._high_contrast = high_contrast

    def reading(self, link: Link | None = None) -> AbstractAsyncContextManager[Client]:
        return self._door(link, False, self.face.tell)

    def acting(
        self, link: Link | None = None, name: str = ""
    ) -> AbstractAsyncContextManager[Client]:
        """A new player is asked for their name, unless they have just given it."""

        async def checked(typed: str) -> str:
            return clean_name(typed)

        async def ask_name() -> str:
            if given := name or await self.ask(_FIRST_NAME, checked):
                return given
            raise ClientError("You need a name for that. Any name will do")

        return self._door(link, True, self.face.tell, ask_name)

    def profile(self, client: Client) -> Profile:
        return self._door.profile(client)

    async def dictionary(self, client: Client) -> str | None:
        """The one that the player has chosen on this client's server."""
        return await lookup.dictionary_for(client, self.profile(client))

    async def browse(self, page: Page) -> None:
        while not page.closed and (entry := await self.face.choose(page)):
            try:
                await self.face.carry_out(entry)
            except FAILURES as failure:
                self.face.tell(explain(failure), refusal=True)

    async def confirm(self, title: str, question: str, decline: str, agree: str) -> bool:
        await self.browse(page := Confirmation(title, question, decline, agree))
        return page.agreed

    async def ask(self, question: Question, use: Callable[[str], Awaitable[T]]) -> T | None:
        """Ask until `use` takes the answer, or there is none. An answer given is tried first."""
        typed = question.typed
        while typed := typed or await self.face.ask(question):
            try:
                return await use(typed)
            except FAILURES as failure:
                question, typed = question._replace(typed=typed, problem=explain(failure)), ""
        return None

    async def play_new(self, opening: Callable[[Session, str | None], Awaitable[None]]) -> None:
        """Play what `opening` makes of the chosen dictionary."""

        async def begin(session: Session) -> None:
            await opening(session, await self.dictionary(session.client))

        await self.play(begin)

    async def play(self, opening: Opening, link: Link | None = None) -> None:
        async with (
            self.acting(link) as client,
            Session(client, self._high_contrast, from_home=True) as session,
        ):
            await opening(session)
            await self.face.play(session)
        if farewell := sharing.farewell(session, self.profile(client).name):
            self.face.tell(farewell)
