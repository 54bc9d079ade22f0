"""The terminal client's front door: run a sitting or a replay in the mode that suits."""

import io
import os
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wordrace.protocol import View
from wordrace_client import Client, ClientError
from wordrace_client.terminal import sharing, wording
from wordrace_client.terminal.playback import VERIFIED
from wordrace_client.terminal.sitting import Sitting

Opening = Callable[[Sitting], Awaitable[None]]


@dataclass(frozen=True)
class Display:
    plain: bool = False
    high_contrast: bool = False

    @property
    def lines_only(self) -> bool:
        capable = _is_tty(sys.stdin) and _is_tty(sys.stdout) and os.environ.get("TERM") != "dumb"
        return self.plain or not capable


async def run_sitting(client: Client, opening: Opening, display: Display) -> None:
    async with Sitting(client, display.high_contrast) as sitting:
        await opening(sitting)
        if display.lines_only:
            from wordrace_client.terminal.plain.conversation import Conversation

            await Conversation(sitting, _say, scripted=not _is_tty(sys.stdin)).run()
        else:
            from wordrace_client.terminal.screens.app import SittingApp

            await (app := SittingApp(sitting)).run_async()
            _check(app.return_code)
            if sitting.match_offers("share"):
                _say(f"{sharing.match_result(sitting)}\n")
            if result := sitting.last_result:
                _say(f"{wording.outcome(result)}\n\n{sharing.game_result(sitting, result)}\n")
                if sitting.daily and sitting.daily.settled:
                    _say(sitting.daily.summary())
    if farewell := _farewell(sitting):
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


def _farewell(sitting: Sitting) -> str:
    if sitting.ended or sitting.phase == "queue":
        return sitting.ended or "You left the queue."
    link = sharing.invitation(sitting).url
    if sitting.match_offers("leave"):
        clock = ", and the clock is running" * (sitting.phase == "play")
        return f"You are still in the match{clock}. To return: wordrace join {link}"
    if sitting.in_match:
        return f"For the results: wordrace results {link}" * sitting.match_offers("results")
    view = sitting.view
    if view.settings.mode != "race":
        return "Your game is saved: the same command resumes it." if sitting.phase == "play" else ""
    if sitting.phase == "play":
        return f"The clock is still running. To return: wordrace join {link}"
    if sitting.may("resign"):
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
