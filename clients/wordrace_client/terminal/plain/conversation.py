"""The line mode's loop: lines in, sentences out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from wordrace.rules import printable
from wordrace_client import Refusal
from wordrace_client.terminal.moves import open_moves
from wordrace_client.terminal.plain import commands
from wordrace_client.terminal.plain.announcer import Announcer
from wordrace_client.terminal.plain.reading import LineReader
from wordrace_client.terminal.sitting import Sitting

_QUOTED = 20
_REMATCH_SECONDS = 15


class Conversation:
    """`scripted` input cannot react to what it is told, so each of its lines waits for its time."""

    def __init__(
        self, sitting: Sitting, say: Callable[[str], None], scripted: bool, reader: LineReader
    ) -> None:
        self._sitting = sitting
        self._say = say
        self._scripted = scripted
        self._reader = reader
        self._announcer = Announcer(sitting, say, hints=not scripted)
        self._changed = asyncio.Event()
        self._to_announce = asyncio.Event()
        self._challenge_shown = False

    async def run(self) -> None:
        self._sitting.on_change = self._wake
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
        while not self._sitting.ended:
            # The clock's warnings need a look even when nothing is pushed.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._to_announce.wait()
            self._to_announce.clear()
            self._announcer.catch_up()

    async def _converse(self) -> None:
        sitting = self._sitting
        # A match has no number of players to wait for, so a ready host would begin it too soon.
        if self._scripted and not sitting.match_offers("end"):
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
        if self._scripted and sitting.in_match:
            if sitting.match.view.me is None:
                await self._until(self._match_is_over)
        elif self._scripted and sitting.phase != "queue" and sitting.view.me is None:
            await self._watch_on()

    async def _get_ready(self) -> None:
        if "ready" in open_moves(self._sitting):
            await self._sitting.attempt(self._command("ready"))

    def _match_is_over(self) -> bool:
        """And the end of its last round has come too, unless that was dropped or has expired."""
        sitting = self._sitting
        match, seen = sitting.match.view, sitting.stage[1]
        return match.over and (not seen or (match.game in (None, seen) and sitting.view.over))

    async def _watch_on(self) -> None:
        """Stay for the result, and for a rematch that is asked for soon after it."""
        sitting = self._sitting

        def deserted() -> bool:
            return not any(player.online and not player.bot for player in sitting.view.players)

        def called_off() -> bool:
            return sitting.following is not None and sitting.following.status == "cancelled"

        while True:
            await self._until(lambda: sitting.view.over)
            with suppress(TimeoutError):
                async with asyncio.timeout(_REMATCH_SECONDS):
                    await self._until(lambda: sitting.view.rematch or deserted())
            if not sitting.view.rematch or called_off():
                return
            await self._until(lambda: not sitting.view.rematch or called_off())

    async def _conclude(self) -> None:
        """Say all that follows from the last line before the next is read."""
        sitting = self._sitting
        self._announcer.catch_up()
        if (daily := sitting.daily) and sitting.view.over:
            await self._until(lambda: daily.settled)
        if "everyone" in open_moves(sitting) and not self._challenge_shown:
            self._challenge_shown = True
            await sitting.attempt(self._command("everyone"))
        self._announcer.catch_up()

    async def _obey(self, line: str) -> None:
        sitting = self._sitting
        if line.startswith("/"):
            name, _, argument = line[1:].partition(" ")
            if self._scripted:
                await self._until(lambda: not self._too_early(name.lower()))
            await sitting.attempt(self._command(name.lower(), argument.strip()))
        elif line:
            await sitting.attempt(self._guess(line))
        else:
            await self._get_ready()

    async def _command(self, name: str, argument: str = "") -> None:
        if answer := await commands.run(self._sitting, name, argument):
            self._say(answer)

    def _too_early(self, name: str) -> bool:
        """Whether waiting alone will make this command possible."""
        sitting = self._sitting
        if sitting.in_match:
            hosting, plays = sitting.match_offers("end"), self._has_boards_to_come()
            later = plays and sitting.match.view.status == "playing"
            waits = {"start": hosting, "endround": hosting, "ready": later, "resign": plays}
        else:
            waits = {
                "accept": sitting.phase == "queue",
                "start": sitting.may("add_bot"),
                "resign": sitting.phase in ("queue", "lobby"),
            }
        waits["review"] = sitting.phase in ("result", "round") and not sitting.view.over
        return waits.get(name, False) and name not in open_moves(sitting)

    def _has_boards_to_come(self) -> bool:
        match = self._sitting.match.view
        return match.me is not None and not (match.me.out or match.over)

    async def _await_board(self) -> None:
        """In a match, a script's guess makes it ready for the round in which it will be played."""
        sitting = self._sitting
        while self._has_boards_to_come() and sitting.phase != "play":
            self._changed.clear()
            if sitting.match_offers("ready"):
                await sitting.match.ready()
            else:
                await self._changed.wait()

    async def _guess(self, word: str) -> None:
        sitting = self._sitting
        if self._scripted and sitting.in_match:
            await self._await_board()
        elif self._scripted:
            await self._until(lambda: sitting.phase not in ("queue", "lobby"))
        if sitting.in_match and sitting.phase != "play":
            sitting.tell("You have no board open. /help lists the commands.")
            return
        if sitting.phase in ("queue", "lobby"):
            sitting.tell("The race has not started yet. /help lists the commands.")
            return
        await self._until(lambda: sitting.view.status != "countdown")
        self._announcer.catch_up()
        try:
            await sitting.game.guess(word[:100])
        except Refusal as refusal:
            quoted = sitting.spelling.upper(word[:_QUOTED])
            self._say(printable(f"{quoted}: {refusal.detail}."))
