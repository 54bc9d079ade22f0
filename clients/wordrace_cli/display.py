"""The terminal client's front door: run the home, a session or a replay in the mode that suits."""

import io
import os
import sys
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from wordrace.text import for_console
from wordrace_client import ClientError

if TYPE_CHECKING:
    from wordrace.protocol import View
    from wordrace_client import Client
    from wordrace_client.terminal.menu.home import Door
    from wordrace_client.terminal.session import Opening


@dataclass(frozen=True)
class Display:
    plain: bool = False
    high_contrast: bool = False

    @property
    def lines_only(self) -> bool:
        capable = _is_tty(sys.stdin) and _is_tty(sys.stdout) and os.environ.get("TERM") != "dumb"
        return self.plain or not capable

    def load(self) -> None:
        """Import what `run_session` will, at a time when something else is being waited for."""
        part = "plain.conversation" if self.lines_only else "screens.app"
        import_module(f"wordrace_client.terminal.{part}")


async def run_home(door: "Door", display: Display) -> None:
    if display.lines_only:
        from wordrace_client.terminal.menu.front import open_home
        from wordrace_client.terminal.plain.home import PlainHome

        face = PlainHome(_say, scripted=not _is_tty(sys.stdin))
        await open_home(door, face, display.high_contrast)
    else:
        from wordrace_client.terminal.screens.home import HomeApp

        await (app := HomeApp(door, display.high_contrast)).run_async()
        await app.wind_up()
        _check(app.return_code)
        for text in app.keepsakes.values():
            _say(text)


async def run_session(client: "Client", opening: "Opening", display: Display, profile: str) -> None:
    from wordrace_client.terminal.session import Session, sharing

    async with Session(client, display.high_contrast) as session:
        await opening(session)
        if display.lines_only:
            from wordrace_client.terminal.plain.conversation import Conversation
            from wordrace_client.terminal.plain.reader import LineReader

            await Conversation(session, _say, not _is_tty(sys.stdin), LineReader()).run()
        else:
            from wordrace_client.terminal.screens.app import SessionApp

            await (app := SessionApp(session)).run_async()
            _check(app.return_code)
            for text in sharing.results(session):
                _say(text)
    if farewell := sharing.farewell(session, profile):
        _say(farewell)


async def run_replay(game: "View", speed: float, display: Display) -> None:
    """`game` must have passed verification."""
    from wordrace_client.terminal.text.wording import VERIFIED

    if display.lines_only:
        from wordrace_client.terminal.plain.narration import tell_replay

        await tell_replay(game, speed, _say)
    else:
        from wordrace_client.terminal.screens.app import ReplayApp

        await (app := ReplayApp(game, speed, display.high_contrast)).run_async()
        _check(app.return_code)
    _say(VERIFIED)


def _check(return_code: int | None) -> None:
    if return_code:
        raise ClientError("The screen stopped on a fault. --plain works without it.")


def _is_tty(stream: object) -> bool:
    return isinstance(stream, io.IOBase) and stream.isatty()


def _say(line: str) -> None:
    print(for_console(line, sys.stdout.encoding), flush=True)
