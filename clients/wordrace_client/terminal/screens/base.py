"""What the screens of a live sitting share."""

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
from wordrace_client.terminal import match_wording, sharing, wording
from wordrace_client.terminal.drawing.palette import ALARM, BANNER, FAINT, STRONG, Palette
from wordrace_client.terminal.moves import Move, moves_of, open_moves
from wordrace_client.terminal.screens.dialogs import ChoiceDialog, ReportDialog, TextDialog
from wordrace_client.terminal.screens.help import help_page
from wordrace_client.terminal.sitting import Sitting
from wordrace_client.terminal.widgets.title_bar import TitleBar

SCROLLING: list[BindingType] = [
    Binding("up", "scroll_by(-1)", show=False),
    Binding("down", "scroll_by(1)", show=False),
    Binding("pageup", "scroll_by(-12)", show=False),
    Binding("pagedown", "scroll_by(12)", show=False),
]

_HURRY_SECONDS = 30


def bindings(moves: dict[str, Move], phases: tuple[str, ...], *own: Binding) -> list[BindingType]:
    """The keys of the moves that belong on a screen, then its `own`."""
    keys = {name: move.key for name, move in moves.items() if move.key.phase in phases}
    return [
        *(
            Binding(key.keys, f"move({name!r})", key.label, show=key.in_footer)
            for name, key in keys.items()
            if key.keys
        ),
        *own,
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


class SittingScreen(ScrollingScreen):
    """A title bar, and whatever `draw` shows each time the sitting changes."""

    class StoodUp(Message):
        """The player has had enough of this sitting."""

    def __init__(self, sitting: Sitting, palette: Palette) -> None:
        super().__init__()
        self.sitting = sitting
        self.palette = palette
        self._offered = open_moves(sitting)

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
        if (offered := open_moves(self.sitting)) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stand_up":
            return parameters[0] == self.sitting.from_home
        if action == "host_menu":
            return self.sitting.match_offers("end")
        return action != "move" or parameters[0] in open_moves(self.sitting)

    def draw(self) -> None:
        """Show the sitting's state."""

    def tick(self) -> None:
        """Show whatever changes with time alone."""
        status = (
            self.status() if self.sitting.connected else Text.assemble((" Reconnecting… ", BANNER))
        )
        self.query_one(TitleBar).describe(self.heading(), status, self.app.size.width)

    def heading(self) -> list[str]:
        return []

    def status(self) -> Text:
        return Text()

    def notice(self) -> Text:
        notice = self.sitting.notice
        return Text.assemble((notice.text, ALARM if notice.refusal else "")) if notice else Text()

    def action_stand_up(self, _: bool) -> None:
        self.post_message(self.StoodUp())

    def action_move(self, name: str) -> None:
        sitting, move = self.sitting, moves_of(self.sitting)[name]

        def send(*picked: str) -> None:
            # The app's worker, since it must not hold up the keys and may outlive the screen.
            self.app.run_worker(sitting.attempt(move.run(sitting, *picked)))

        async def ask(question: str, value: str) -> None:
            if (typed := await self.app.push_screen_wait(TextDialog(question))) is not None:
                send(value, typed)

        def picked(value: str) -> None:
            if move.choice and move.choice.ask:
                self.app.run_worker(ask(move.choice.ask(value), value))
            else:
                send(value)

        if move.page:
            self.app.push_screen(ReportDialog(move.page, partial(move.run, sitting)))
        elif move.choice:
            options = move.choice.options(sitting)
            self.app.push_screen(ChoiceDialog(move.choice.question, move.decline, options, picked))
        elif move.confirm:
            yes = {name: move.key.label}
            self.app.push_screen(ChoiceDialog(move.confirm, move.decline, yes, lambda _: send()))
        else:
            send()

    def action_host_menu(self) -> None:
        moves = moves_of(self.sitting)
        options = {
            name: moves[name].help.capitalize()
            for name in open_moves(self.sitting)
            if moves[name].key.phase == "host"
        }
        self.app.push_screen(ChoiceDialog("As the host", "", options, self.action_move))

    def copy_result(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.sitting.tell("Copied, if your terminal allows it. It is also printed when you quit.")

    def action_copy_link(self) -> None:
        self.app.copy_to_clipboard(sharing.invitation(self.sitting).url)
        self.sitting.tell("Link copied, if your terminal allows it. Shift+drag selects it too.")

    def action_help(self) -> None:
        async def page() -> RenderableType:
            return help_page(self.palette, self.sitting.in_match, self.sitting.from_home)

        self.app.push_screen(ReportDialog("How to play", page))


class GameScreen(SittingScreen):
    """Stays with its game when the sitting moves on to the next."""

    def __init__(self, sitting: Sitting, palette: Palette) -> None:
        super().__init__(sitting, palette)
        self.game = sitting.game

    @property
    def view(self) -> View:
        return self.game.view

    def heading(self) -> list[str]:
        if self.sitting.in_match:
            match, settings = self.sitting.match.view, self.view.settings
            return [*wording.variants(settings), *match_wording.title(match, self.view.round)]
        parts, daily = wording.title(self.view), self.sitting.daily
        parts += ["fewest guesses win"] * (self.view.quick and self.view.settings.win != "first")
        if daily:
            parts.append(f"streak {daily.streak}")
        return parts if self.sitting.client.player else ["Watching", *parts]

    def status(self) -> Text:
        if daily := self.sitting.daily:
            return Text.assemble((daily.next_puzzle(), FAINT))
        return game_clock(self.view, self.sitting.client.now())
