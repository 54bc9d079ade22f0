"""What the screens of a live session share."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from wordrace.protocol import View
from wordrace.text import printable
from wordrace_client.terminal.commands import COMMANDS, open_commands
from wordrace_client.terminal.drawing.palette import ALARM, BANNER, FAINT, STRONG, Palette
from wordrace_client.terminal.screens.dialogs import ChoiceDialog, ReportDialog, TextDialog
from wordrace_client.terminal.screens.help import help_page
from wordrace_client.terminal.screens.widgets import TitleBar
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import match_wording, wording

SCROLLING: list[BindingType] = [
    Binding("up", "scroll_by(-1)", show=False),
    Binding("down", "scroll_by(1)", show=False),
    Binding("pageup", "scroll_by(-12)", show=False),
    Binding("pagedown", "scroll_by(12)", show=False),
]

_HURRY_SECONDS = 30


def key_of(name: str, show: bool = True) -> Binding:
    key = COMMANDS[name].key
    return Binding(key.keys, f"command({name!r})", key.label, show=show)


def bindings(phase: str, *own: Binding) -> list[BindingType]:
    """The keys of a phase's commands, then a screen's `own`. A narrow footer drops the last."""

    def keys_of(phase: str) -> list[Binding]:
        return [
            key_of(name)
            for name, command in COMMANDS.items()
            if command.key.phase == phase and command.key.keys
        ]

    return [
        *keys_of(phase),
        *own,
        *(keys_of("host") if phase == "lobby" else ()),
        Binding("question_mark,f1", "help", "Help", key_display="?"),
        Binding("escape", "stand_up(False)", "Quit"),
        Binding("escape", "stand_up(True)", "Home"),
    ]


def game_clock(view: View, now: int) -> Text:
    if view.status == "countdown" and view.starts_at:
        return Text.assemble((f"Starts in {wording.seconds_until(view.starts_at, now)}", STRONG))
    if view.status == "playing" and view.ends_at:
        left = wording.seconds_until(view.ends_at, now)
        style = ALARM if left <= _HURRY_SECONDS else STRONG
        return Text.assemble((wording.clock(1000 * left), style), (" left", FAINT))
    return Text()


class ScrollingScreen(Screen[None]):
    """Nothing takes the focus, so keys reach the screen in the order that they were typed."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = SCROLLING

    @property
    def standing(self) -> bool:
        """False once its widgets may be gone: timers and workers run on while it is removed."""
        return self.is_attached and self.app.is_running and self in self.app.screen_stack

    def every(self, seconds: float, work: Callable[[], None]) -> None:
        self.set_interval(seconds, lambda: work() if self.standing else None)

    def action_scroll_by(self, lines: int) -> None:
        for scrolled in self.query("VerticalScroll"):
            scrolled.scroll_relative(y=lines, animate=False)


class SessionScreen(ScrollingScreen):
    """A title bar, and whatever `draw` shows each time the session changes."""

    class StoodUp(Message):
        """The player has had enough of this session."""

    def __init__(self, session: Session, palette: Palette) -> None:
        super().__init__()
        self.session = session
        self.palette = palette
        self._offered: object = None

    def on_mount(self) -> None:
        self.every(0.2, self.tick)
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.standing:
            return
        self.draw()
        self.tick()
        offered = open_commands(self.session), self.session.in_match and self.session.lobby.lone
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stand_up":
            return parameters[0] == self.session.from_home
        if action == "host_menu":
            return self.session.offers("end")
        return action != "command" or parameters[0] in open_commands(self.session)

    def draw(self) -> None:
        """Show the session's state."""

    def tick(self) -> None:
        """Show whatever changes with time alone."""
        status = (
            self.status() if self.session.connected else Text.assemble((" Reconnecting… ", BANNER))
        )
        self.query_one(TitleBar).describe(self.heading(), status, self.app.size.width)

    def heading(self) -> list[str]:
        return []

    def status(self) -> Text:
        return Text()

    def notice(self) -> Text:
        notice = self.session.notice
        if notice is None:
            return Text()
        undo = " Ctrl+Z undoes that." * bool(notice.undo)
        return Text.assemble((notice.text, ALARM if notice.refusal else ""), undo)

    def action_stand_up(self, _: bool) -> None:
        self.post_message(self.StoodUp())

    def action_command(self, name: str) -> None:
        session, command = self.session, COMMANDS[name]

        def send(*picked: str) -> None:
            # The app's worker, since it must not hold up the keys and may outlive the screen.
            self.app.run_worker(session.attempt(command.run(session, *picked)))

        async def ask(dialog: TextDialog, value: str) -> None:
            if (typed := await self.app.push_screen_wait(dialog)) is not None:
                send(value, typed)

        def picked(value: str) -> None:
            choice = command.choice
            if choice and choice.ask:
                dialog = TextDialog(
                    choice.ask(value), most=choice.most(value), in_code_points=choice.in_code_points
                )
                self.app.run_worker(ask(dialog, value))
            elif choice and (then := choice.then):
                options = then.options(session)
                self.app.push_screen(ChoiceDialog(then.question, "", options, partial(send, value)))
            elif choice and choice.warn and (warning := choice.warn(session, value)):
                yes = {value: command.key.label}
                self.app.push_screen(ChoiceDialog(choice.question, "Cancel", yes, send, warning))
            else:
                send(value)

        if command.page:
            self.app.push_screen(ReportDialog(command.page, partial(command.run, session)))
        elif command.choice:
            options = command.choice.options(session)
            fetch = partial(command.choice.fetch, session) if command.choice.fetch else None
            self.app.push_screen(
                ChoiceDialog(command.choice.question, command.decline, options, picked, "", fetch)
            )
        elif command.confirm:
            yes = {name: command.key.label}
            stakes = command.stakes(session) if command.stakes else ""
            self.app.push_screen(
                ChoiceDialog(command.confirm, command.decline, yes, lambda _: send(), stakes)
            )
        else:
            send()

    def action_host_menu(self) -> None:
        options = {
            name: COMMANDS[name].help.capitalize()
            for name in open_commands(self.session)
            if COMMANDS[name].key.phase == "host"
        }
        self.app.push_screen(ChoiceDialog("As the host", "", options, self.action_command))

    def copy_result(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.session.tell("Copied, if your terminal allows it. It is also printed when you quit.")

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(sharing.invitation(self.session).url)
        self.session.tell("Link copied, if your terminal allows it. Shift+drag selects it too.")

    def action_help(self) -> None:
        async def page() -> RenderableType:
            return help_page(self.palette, self.session.in_match, self.session.from_home)

        self.app.push_screen(ReportDialog("How to play", page))


class GameScreen(SessionScreen):
    """Stays with its game when the session moves on to the next."""

    def __init__(self, session: Session, palette: Palette) -> None:
        super().__init__(session, palette)
        self.game = session.game

    @property
    def view(self) -> View:
        return self.game.view

    def heading(self) -> list[str]:
        if self.session.in_match:
            match, settings = self.session.match.view, self.view.settings
            return [*wording.variants(settings), *match_wording.title(match, self.view.round)]
        parts, daily = wording.title(self.view), self.session.daily
        parts += ["fewest guesses win"] * (self.view.quick and self.view.settings.win != "first")
        if (homework := self.session.homework) and homework.title:
            parts.insert(2, printable(homework.title))
        if daily:
            parts.append(f"streak {daily.streak}")
        return parts if self.session.client.player else ["Watching", *parts]

    def status(self) -> Text:
        if daily := self.session.daily:
            return Text.assemble((daily.next_puzzle(), FAINT))
        return game_clock(self.view, self.session.client.now())
