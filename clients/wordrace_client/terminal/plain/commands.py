"""The line mode's commands. They begin with a slash, since "ready" and "start" are guesses too."""

from collections.abc import Iterator

from rich.console import Console

from wordrace_client import BadRequest
from wordrace_client.terminal import wording
from wordrace_client.terminal.moves import MOVES, open_moves
from wordrace_client.terminal.plain import narration
from wordrace_client.terminal.sitting import Sitting


async def run(sitting: Sitting, name: str, argument: str = "") -> str:
    """Carry out `/name argument`, and give whatever it has to say."""
    if name in ("help", "board"):
        return "\n".join(_help(sitting) if name == "help" else _board(sitting))
    if (move := MOVES.get(name)) is None:
        raise BadRequest(f"There is no command /{name}. /help lists them.")
    if not move.is_open(sitting):
        raise BadRequest(f"/{name} is not possible now. /help lists what is.")
    picked = [_pick(name, move.choice.options(sitting), argument)] if move.choice else []
    content = await move.run(sitting, *picked)
    if not move.page:
        return ""
    console = Console(color_system=None, highlight=False)
    with console.capture() as captured:
        console.print(content)
    return captured.get().rstrip()


def _pick(name: str, options: dict[str, str], typed: str) -> str:
    """Names need not be unique, so a number is taken too."""
    numbered = {str(number): value for number, value in enumerate(options, 1)}
    if typed in numbered:
        return numbered[typed]
    spellings = (typed.casefold(), typed.casefold() + wording.BOT_LABEL)
    meant = [value for value, label in options.items() if label.casefold() in spellings]
    if len(meant) != 1:
        listed = ", ".join(f"{number} {options[value]}" for number, value in numbered.items())
        raise BadRequest(f"Type /{name} and a name or number: {listed}.")
    return meant[0]


def _help(sitting: Sitting) -> Iterator[str]:
    yield "A line is a guess. Each letter is right (in place), elsewhere, or absent."
    for name in open_moves(sitting):
        yield f"/{name}{' NAME' if MOVES[name].choice else ''}: {MOVES[name].help}"
    yield "/board: your rows, the players and the clock"
    yield "/help: this list"
    yield "/quit: leave; the same command resumes an unfinished game"


def _board(sitting: Sitting) -> Iterator[str]:
    if sitting.phase == "queue":
        raise BadRequest("There is no game yet.")
    view = sitting.view
    yield from narration.roll_call(view)
    if view.me and view.status != "lobby":
        yield from narration.board(view, view.me)
        yield narration.unused_letters(view.me.rows, sitting.keys)
    if view.status == "playing" and (left := sitting.game.time_left):
        yield f"{wording.clock(int(1000 * left))} left."
