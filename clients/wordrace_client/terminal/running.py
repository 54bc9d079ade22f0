"""The terminal client's front door: run a session or a replay in the mode that suits."""

import io
import os
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wordrace.protocol import View
from wordrace_client import Client, ClientError
from wordrace_client.terminal import wording
from wordrace_client.terminal.playback import VERIFIED
from wordrace_client.terminal.session import Session

Opening = Callable[[Session], Awaitable[None]]


@dataclass(frozen=True)
class Display:
    plain: bool = False
    high_contrast: bool = False

    @property
    def lines_only(self) -> bool:
        capable = _is_tty(sys.stdin) and _is_tty(sys.stdout) and os.environ.get("TERM") != "dumb"
        return self.plain or not capable


async def run_session(client: Client, opening: Opening, display: Display) -> None:
    async with Session(client, display.high_contrast) as session:
        await opening(session)
        if display.lines_only:
            from wordrace_client.terminal.plain.conversation import Conversation

            await Conversation(session, _say, scripted=not _is_tty(sys.stdin)).run()
        else:
            from wordrace_client.terminal.screens.app import SessionApp

            await (app := SessionApp(session)).run_async()
            _check(app.return_code)
            if result := session.last_result:
                _say(f"{wording.outcome(result)}\n\n{session.share_text(result)}\n")
                if session.daily and session.daily.settled:
                    _say(session.daily.summary())
    if farewell := _farewell(session):
        _say(farewell)


async def run_replay(game: View, speed: float, display: Display) -> None:
    """`game` must have passed verification."""
    if display.lines_only:
        from wordrace_client.terminal.plain.replaying import tell_replay

        await tell_replay(game, speed, _say)
    else:
        from wordrace_client.terminal.screens.app import ReplayApp

        await (app := ReplayApp(game, speed, display.high_contrast)).run_async()
        _check(app.return_code)
    _say(VERIFIED)


def _farewell(session: Session) -> str:
    if session.ended or session.phase == "queue":
        return session.ended or "You left the queue."
    view, link = session.view, session.invitation().url
    if view.settings.mode != "race":
        return "Your game is saved: the same command resumes it." if session.phase == "play" else ""
    if session.phase == "play":
        return f"The clock is still running. To return: wordrace join {link}"
    if "leave" in session.moves:
        return f"The race is still open. To return: wordrace join {link}"
    return f"To see it again: wordrace replay {link}" if view.status == "finished" else ""


def _check(return_code: int | None) -> None:
    if return_code:
        raise ClientError("The screen stopped on a fault. --plain works without it.")


def _is_tty(stream: object) -> bool:
    return isinstance(stream, io.IOBase) and stream.isatty()


def _say(line: str) -> None:
    """A character that the output's encoding lacks must not end a game."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
