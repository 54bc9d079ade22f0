"""The line mode's commands. They begin with a slash, since "ready" and "start" are guesses too."""

import math
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console, RenderableType

from wordrace.protocol import Replay, View
from wordrace.text import unmarked
from wordrace_client import BadRequest
from wordrace_client.terminal.commands import COMMANDS, open_commands
from wordrace_client.terminal.plain import narration
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text import wording

#: In words.
_LONGEST_NAME = 12


async def run(session: Session, name: str, argument: str = "") -> str:
    """Carry out `/name argument`, and give whatever it has to say."""
    listings = {"help": _help, "board": _board, "boards": _boards, "table": _table}
    if name in listings:
        return "\n".join(listings[name](session))
    if (command := COMMANDS.get(name)) is None:
        raise BadRequest(f"There is no command /{name}. /help lists them.")
    if not command.is_open(session):
        raise BadRequest(f"/{name} is not possible now. /help lists what is.")
    picked = []
    if (choice := command.choice) and (choice.ask or choice.then):
        which, rest = _pick_first(name, choice.options(session), argument)
        if choice.then:
            rest = _pick(f"{name} NAME", choice.then.options(session), rest)
        picked = [which, rest]
    elif choice:
        options = await choice.fetch(session) if choice.fetch else choice.options(session)
        picked = [_pick(name, options, argument)]
    content = await command.run(session, *picked)
    if isinstance(content, Replay):
        lines: list[str] = []
        await narration.tell_replay(content.game, math.inf, lines.append)
        return "\n".join(lines)
    return as_text(content) if command.page else ""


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
    spellings = [typed.casefold() + label for label in ("", wording.BOT_LABEL, " (you)")]
    meant = [value for value, label in options.items() if label.casefold() in spellings]
    meant = meant or [
        value for value, label in options.items() if _bare(label).casefold() == typed.casefold()
    ]
    if len(meant) != 1:
        listed = ", ".join(f"{number} {options[value]}" for number, value in numbered.items())
        raise BadRequest(f"Type /{name} and a name or number: {listed}.")
    return meant[0]


def _bare(label: str) -> str:
    """Without the note in brackets at its end."""
    return label.rsplit(" (", 1)[0]


def _pick_first(name: str, options: dict[str, str], typed: str) -> tuple[str, str]:
    """The pick, and the rest. A name may hold spaces, so the longest one wins: Sam 2 before Sam."""
    words = typed.split(" ")
    for count in range(min(len(words), _LONGEST_NAME), 1, -1):
        with suppress(BadRequest):
            return _pick(name, options, " ".join(words[:count])), " ".join(words[count:])
    return _pick(name, options, words[0]), " ".join(words[1:])


def _help(session: Session) -> Iterator[str]:
    yield "A line is a guess. Each letter is right (in place), elsewhere, or absent."
    for name in open_commands(session):
        command = COMMANDS[name]
        takes = ""
        if choice := command.choice:
            takes = " NAME" + " VALUE" * bool(choice.ask) + " TEAM" * bool(choice.then)
        stakes = f". {command.stakes(session)}" if command.stakes else ""
        yield f"/{name}{takes}: {command.help}{stakes}"
    if session.in_match:
        yield "/table: everybody's points, and who is here"
        yield "/boards: every board of this round, as far as you may see it"
    yield "/board: your rows, the players and the clock"
    yield "/help: this list"
    if session.from_home:
        yield "/quit: back to the menu, where Resume brings you back"
    elif session.in_match:
        yield "/quit: close this program; you stay in the match, and can come back"
    else:
        yield "/quit: leave; the same command resumes an unfinished game"


def _board(session: Session) -> Iterator[str]:
    if session.phase == "lobby":
        yield from _table(session)
        return
    view = _begun(session)
    yield from filter(None, [wording.clue_line(view)])
    yield from narration.roll_call(view)
    if view.me:
        yield from narration.board(view, view.me)
        yield narration.unused_letters(view.me.rows, session.keys, view.settings.language)
    if view.status == "playing" and (left := session.game.time_left):
        yield f"{wording.clock(int(1000 * left))} left."


def _boards(session: Session) -> Iterator[str]:
    view = _begun(session)
    for player in view.players:
        yield f"{wording.name_of(view, player)}: {wording.progress(view, player)}."
        yield from narration.board(view, player)


def _table(session: Session) -> Iterator[str]:
    if not (session.in_match or session.phase == "lobby"):
        yield from narration.roll_call(_begun(session))
    elif session.lobby.members:
        yield from narration.roster(session.lobby, session.shown)
    else:
        yield "Nobody has joined yet."


def _begun(session: Session) -> View:
    if session.shown is None:
        raise BadRequest("There is no game yet.")
    return session.shown
