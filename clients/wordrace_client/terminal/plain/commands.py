"""The line mode's commands. They begin with a slash, since "ready" and "start" are guesses too."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, cast

from rich.console import Console, RenderableType

from wordrace.protocol import BotName
from wordrace.rules import printable
from wordrace_client import BadRequest
from wordrace_client.terminal import pages, wording
from wordrace_client.terminal.moves import Move
from wordrace_client.terminal.plain import narration
from wordrace_client.terminal.sitting import Sitting


class Command(NamedTuple):
    """`move` must be open for it to run. `run` takes the rest of the line."""

    move: Move | None
    help: str
    run: Callable[[str], Awaitable[object]]


class Commands:
    def __init__(self, sitting: Sitting, say: Callable[[str], None]) -> None:
        self._sitting = s = sitting
        self._say = say
        self.by_name = {
            "accept": Command("accept", "race the house bot", lambda _: s.accept_offer()),
            "bots": Command("meet_bots", "meet queued bots too", lambda _: s.queue(bots=True)),
            "ready": Command("ready", "say that you are ready", lambda _: s.game.ready()),
            "start": Command("start", "start with those seated", lambda _: s.game.start()),
            "bot": Command("add_bot", "seat the house bot that you name", self._add_bot),
            "kick": Command("kick", "remove the player that you name", self._kick),
            "leave": Command("leave", "give up your seat", lambda _: s.leave()),
            "resign": Command("resign", "give up this word", lambda _: s.game.resign()),
            "rematch": Command("rematch", "race again", lambda _: s.rematch()),
            "new": Command("again", "play a new word", lambda _: s.rematch()),
            "everyone": Command("everyone", "how everyone did", self._page(pages.everyone)),
            "review": Command("review", "skill and luck, by guess", self._page(pages.review)),
            "stats": Command("stats", "your statistics", self._page(pages.stats)),
            "leaders": Command("leaders", "the leaderboards", self._page(pages.leaders)),
            "board": Command(None, "your rows, the players and the clock", self._board),
            "help": Command(None, "this list", self._help),
        }

    def is_open(self, command: Command) -> bool:
        return command.move is None or command.move in self._sitting.moves

    async def run(self, name: str, argument: str) -> None:
        if name not in self.by_name:
            raise BadRequest(f"There is no command /{name}. /help lists them.")
        if not self.is_open(self.by_name[name]):
            raise BadRequest(f"/{name} is not possible now. /help lists what is.")
        await self.by_name[name].run(argument)

    def _page(
        self, page: Callable[[Sitting], Awaitable[RenderableType]]
    ) -> Callable[[str], Awaitable[None]]:
        async def show(_: str) -> None:
            console = Console(color_system=None, highlight=False)
            content = await page(self._sitting)
            with console.capture() as captured:
                console.print(content)
            self._say(captured.get().rstrip())

        return show

    async def _help(self, _: str) -> None:
        self._say("A line is a guess. Each letter is right (in place), elsewhere, or absent.")
        for name, command in self.by_name.items():
            if self.is_open(command):
                self._say(f"/{name}: {command.help}")
        self._say("/quit: leave; the same command resumes an unfinished game")

    async def _board(self, _: str) -> None:
        sitting = self._sitting
        if sitting.phase == "queue":
            raise BadRequest("There is no game yet.")
        view = sitting.view
        lines = list(narration.roll_call(view))
        if view.me and view.status != "lobby":
            lines += narration.board(view, view.me)
            lines.append(narration.unused_letters(view.me.rows, sitting.keys))
        if view.status == "playing" and (left := sitting.game.time_left):
            lines.append(f"{wording.clock(int(1000 * left))} left.")
        self._say("\n".join(lines))

    async def _add_bot(self, name: str) -> None:
        bots = self._sitting.info.house_bots
        if name.lower() not in bots:
            raise BadRequest(f"Type /bot and one of: {', '.join(bots)}.")
        await self._sitting.game.add_bot(cast(BotName, name.lower()))

    async def _kick(self, which: str) -> None:
        """Names need not be unique, so a number is taken too."""
        rivals = list(enumerate(self._sitting.view.rivals, 1))
        meant = [player for number, player in rivals if which == str(number)] or [
            player for _, player in rivals if player.name.casefold() == which.casefold()
        ]
        if len(meant) != 1:
            choices = ", ".join(f"{number} {printable(player.name)}" for number, player in rivals)
            raise BadRequest(f"Type /kick and a name or number: {choices}.")
        await self._sitting.game.kick(meant[0].id)
