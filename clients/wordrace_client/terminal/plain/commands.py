"""The line mode's commands. They begin with a slash, since "ready" and "start" are guesses too."""

from collections.abc import Iterator

from rich.console import Console, RenderableType

from wordrace.protocol import View
from wordrace.text import unmarked
from wordrace_client import BadRequest
from wordrace_client.terminal import wording
from wordrace_client.terminal.moves import moves_of, open_moves
from wordrace_client.terminal.plain import match_news, narration
from wordrace_client.terminal.sitting import Sitting


async def run(sitting: Sitting, name: str, argument: str = "") -> str:
    """Carry out `/name argument`, and give whatever it has to say."""
    listings = {"help": _help, "board": _board} | (_MATCH_LISTINGS if sitting.in_match else {})
    if name in listings:
        return "\n".join(listings[name](sitting))
    if (move := moves_of(sitting).get(name)) is None:
        raise BadRequest(f"There is no command /{name}. /help lists them.")
    if not move.is_open(sitting):
        raise BadRequest(f"/{name} is not possible now. /help lists what is.")
    picked = []
    if move.choice and move.choice.ask:
        which, _, typed = argument.partition(" ")
        picked = [_pick(name, move.choice.options(sitting), which), typed]
    elif move.choice:
        picked = [_pick(name, move.choice.options(sitting), argument)]
    content = await move.run(sitting, *picked)
    return as_text(content) if move.page else ""


def as_text(content: RenderableType) -> str:
    console = Console(color_system=None, highlight=False)
    with console.capture() as captured:
        console.print(content)
    return captured.get().rstrip()


def _pick(name: str, options: dict[str, str], typed: str) -> str:
    """Names need not be unique, so a number is taken too."""
    if (typed := unmarked(typed)) in options:
        return typed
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
        move = moves_of(sitting)[name]
        takes = "" if move.choice is None else " NAME VALUE" if move.choice.ask else " NAME"
        yield f"/{name}{takes}: {move.help}"
    if sitting.in_match:
        yield "/table: everybody's points, and who is here"
        yield "/boards: every board of this round, as far as you may see it"
    yield "/board: your rows, the players and the clock"
    yield "/help: this list"
    if sitting.from_home:
        yield "/quit: back to the menu, where Resume brings you back"
    elif sitting.in_match:
        yield "/quit: close this program; you stay in the match, and can come back"
    else:
        yield "/quit: leave; the same command resumes an unfinished game"


def _board(sitting: Sitting) -> Iterator[str]:
    view = _begun(sitting)
    yield from narration.roll_call(view)
    if view.me and view.status != "lobby":
        yield from narration.board(view, view.me)
        yield narration.unused_letters(view.me.rows, sitting.keys, view.settings.language)
    if view.status == "playing" and (left := sitting.game.time_left):
        yield f"{wording.clock(int(1000 * left))} left."


def _boards(sitting: Sitting) -> Iterator[str]:
    view = _begun(sitting)
    for player in view.players:
        yield f"{wording.name_of(view, player)}: {wording.progress(view, player)}."
        yield from narration.board(view, player)


def _table(sitting: Sitting) -> Iterator[str]:
    if not sitting.match.view.standings:
        yield "Nobody has joined yet."
    game = None if sitting.phase == "gathering" else sitting.view
    yield from match_news.table(sitting.match.view, game)


def _begun(sitting: Sitting) -> View:
    if sitting.phase in ("queue", "gathering"):
        raise BadRequest("There is no game yet.")
    return sitting.view


_MATCH_LISTINGS = {"table": _table, "boards": _boards}
