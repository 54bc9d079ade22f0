"""The line mode's loop: lines in, sentences out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from wordrace.text import printable
from wordrace_client import BoardClosed, Refusal
from wordrace_client.terminal.commands import COMMANDS, closing_page, open_commands
from wordrace_client.terminal.plain import commands
from wordrace_client.terminal.plain.announcer import Announcer
from wordrace_client.terminal.plain.reader import LineReader
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.session.draft import BLANK, FILL_BLANKS
from wordrace_client.terminal.text.match_wording import too_late

_QUOTED = 20
_REMATCH_SECONDS = 15


class Conversation:
    """`scripted` input cannot react to what it is told, so each of its lines waits for its time."""

    def __init__(
        self, session: Session, say: Callable[[str], None], scripted: bool, reader: LineReader
    ) -> None:
        self._session = session
        self._say = say
        self._scripted = scripted
        self._reader = reader
        self._announcer = Announcer(session, say, hints=not scripted)
        self._changed = asyncio.Event()
        self._to_announce = asyncio.Event()
        self._challenge_shown = False

    async def run(self) -> None:
        self._session.on_change = self._wake
        self._announcer.catch_up()
        tasks = [asyncio.create_task(self._announce()), asyncio.create_task(self._converse())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            self._announcer.catch_up()
        finally:
            for task in tasks:
                task.cancel()

    def _wake(self) -> None:
        self._changed.set()
        self._to_announce.set()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _announce(self) -> None:
        while not (self._session.ended or self._is_shut_out()):
            # The clock's warnings need a look even when nothing is pushed.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._to_announce.wait()
            self._to_announce.clear()
            self._announcer.catch_up()

    def _is_shut_out(self) -> bool:
        """A race that has removed a script has nothing more for it, and may never begin."""
        game = self._session.shown
        return self._scripted and game is not None and game.kicked and not game.match

    async def _converse(self) -> None:
        session = self._session
        # A match has no number of players to wait for, so a ready host would begin it too soon.
        if self._scripted and not session.offers("end"):
            await self._get_ready()
        while True:
            await self._conclude()
            line = await self._reader.line()
            if line is None:
                break
            if line.lower() in ("/quit", "/exit", "/q"):
                return
            await self._obey(line)
        # A spectator has no input to give, so its end does not cut the race short.
        if self._scripted and session.in_match:
            if session.match.view.me is None:
                await self._until(self._match_is_over)
        elif self._scripted and session.phase != "queue" and session.view.me is None:
            await self._watch_on()

    async def _get_ready(self) -> None:
        if "ready" in open_commands(self._session):
            await self._session.attempt(self._command("ready"))

    def _match_is_over(self) -> bool:
        """And the end of its last round has come too, unless that was dropped or has expired."""
        session = self._session
        match, seen = session.match.view, session.stage[1]
        return match.over and (not seen or (match.game in (None, seen) and session.view.over))

    async def _watch_on(self) -> None:
        """Stay for the result, and for a rematch that is asked for soon after it."""
        session = self._session

        def deserted() -> bool:
            return not any(player.online and not player.bot for player in session.view.players)

        def called_off() -> bool:
            return session.view.rematch_status == "cancelled"

        while True:
            await self._until(lambda: session.view.over)
            with suppress(TimeoutError):
                async with asyncio.timeout(_REMATCH_SECONDS):
                    await self._until(lambda: session.view.rematch or deserted())
            if not session.view.rematch or called_off():
                return
            await self._until(lambda: not session.view.rematch or called_off())

    async def _conclude(self) -> None:
        """Say all that follows from the last line before the next is read."""
        session = self._session
        self._announcer.catch_up()
        if (daily := session.daily) and session.view.over:
            await self._until(lambda: daily.settled)
        if (page := closing_page(session)) and not self._challenge_shown:
            self._challenge_shown = True
            await session.attempt(self._command(page))
        self._announcer.catch_up()

    async def _obey(self, line: str) -> None:
        session = self._session
        # Between the words of homework, Enter goes on. So does a script's move, meant for the next.
        is_move = line.lower() == "/resign" or not line.startswith("/")
        if "next" in open_commands(session) and (not line or (self._scripted and is_move)):
            went_on = await session.attempt(self._command("next"))
            self._announcer.catch_up()
            if not (went_on and line):
                return
        if line.startswith("/"):
            name, _, argument = line[1:].partition(" ")
            if self._scripted:
                await self._until(lambda: not self._too_early(name.lower()))
            elif not await self._is_meant(name.lower()):
                return
            await session.attempt(self._command(name.lower(), argument.strip()))
        elif line:
            await session.attempt(self._guess(line))
        elif self._scripted or session.phase == "queue":
            await self._get_ready()
        elif session.offers("again"):
            await session.attempt(self._command("again"))
        elif session.lobby.lone:
            await session.attempt(self._command("invite"))
        else:
            await self._get_ready()

    async def _is_meant(self, name: str) -> bool:
        """A person is told what a command would cost, and asked."""
        session, command = self._session, COMMANDS.get(name)
        if not (command and command.stakes and command.is_open(session)):
            return True
        stage = session.stage
        self._say(f"{command.confirm} {command.stakes(session)} Type yes or no.")
        answer = await self._reader.line()
        if (answer or "").lower() not in ("y", "yes"):
            self._say("Nothing has changed.")
            return False
        if session.stage != stage:
            self._say(f"The game has moved on since you asked, so /{name} was not carried out.")
        return session.stage == stage

    async def _command(self, name: str, argument: str = "") -> None:
        if answer := await commands.run(self._session, name, argument):
            self._say(answer)

    def _too_early(self, name: str) -> bool:
        """Whether waiting alone will make this command possible."""
        session = self._session
        if session.in_match:
            hosting, plays = session.offers("end"), self._has_boards_to_come()
            later = plays and session.match.view.status == "playing"
            waits = {"start": hosting, "endround": hosting, "ready": later, "resign": plays}
            waits["again"] = session.offers("leave")
        else:
            waits = {
                "accept": session.phase == "queue",
                "start": session.may("add_bot"),
                "resign": session.phase in ("queue", "lobby"),
            }
        unfinished = session.phase in ("result", "round") and not session.view.over
        waits |= {"review": unfinished, "replay": unfinished and session.in_match}
        return waits.get(name, False) and name not in open_commands(session)

    def _has_boards_to_come(self) -> bool:
        match = self._session.match.view
        return match.me is not None and not (match.me.out or match.over)

    async def _await_board(self) -> None:
        """In a match, a script's guess makes it ready for the round in which it will be played."""
        session = self._session
        while self._has_boards_to_come() and session.phase != "play":
            self._changed.clear()
            if session.offers("ready"):
                await session.match.ready()
            else:
                await self._changed.wait()

    async def _guess(self, word: str) -> None:
        session = self._session
        if self._scripted and session.in_match:
            await self._await_board()
        elif self._scripted:
            await self._until(lambda: session.phase not in ("queue", "lobby"))
        if "next" in open_commands(session):
            session.tell("That word is over. Press Enter for your next.")
            return
        if session.in_match and session.phase != "play":
            session.tell("You have no board open. /help lists the commands.")
            return
        if session.phase in ("queue", "lobby"):
            session.tell("The race has not started yet. /help lists the commands.")
            return
        await self._until(lambda: session.view.status != "countdown")
        self._announcer.catch_up()
        quoted = session.spelling.upper(word[:_QUOTED])
        if len(word) <= session.view.settings.length and BLANK in word.replace(" ", BLANK):
            self._say(printable(f"{quoted}: {FILL_BLANKS}."))
            return
        game, was_over = session.game, session.view.over
        try:
            await game.guess(word[:100])
        except Refusal as refusal:
            if isinstance(refusal, BoardClosed) and game.view.over and not was_over:
                # What was typed behind it was meant for the same word, not for the next round's.
                if not self._scripted:
                    await self._reader.drop_waiting()
                self._say(too_late(word[:_QUOTED], game.view))
                return
            self._say(printable(f"{quoted}: {refusal.detail}."))
