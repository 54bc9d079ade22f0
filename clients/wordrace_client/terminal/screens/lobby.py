"""A race before its start: the link to send, and who has come."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from wordrace.protocol import PlayerView
from wordrace_client.terminal.commands import GAME_COMMANDS
from wordrace_client.terminal.drawing.lines import Lines, beside, centred, fitted
from wordrace_client.terminal.drawing.palette import ACCENT, ALARM, FAINT, GOOD, STRONG
from wordrace_client.terminal.screens.base import GameScreen, bindings
from wordrace_client.terminal.screens.widgets import Canvas, KeyBar, TitleBar
from wordrace_client.terminal.session import sharing
from wordrace_client.terminal.text import wording

_SEAT_WIDTH = 37
_ONE_COLUMN = 6


class LobbyScreen(GameScreen):
    """A guess typed too early presses these keys and then Enter, which must cost nobody a seat."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(
        GAME_COMMANDS, ("lobby",), Binding("c", "copy_link", "Copy")
    )

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(classes="middle"):
            yield Static(id="invitation")
            yield Static(id="rules")
            with VerticalScroll(id="seats", can_focus=False):
                yield Canvas("seat-list")
            yield Static(id="prompt")
        yield KeyBar()

    def draw(self) -> None:
        view = self.view
        invitation = self.query_one("#invitation", Static)
        invitation.display = view.player_count < (view.settings.seats or 0)
        invitation.border_title = "Send this link"
        link = sharing.invitation(self.session)
        invitation.update(
            Text.assemble(
                (link.url, ACCENT),
                "\nIt opens in a browser, or with: wordrace join LINK\n\n",
                (sharing.link_advice(self.session), FAINT),
            )
        )
        rules = Text.assemble((" · ".join(wording.rules_of(view.settings)), FAINT))
        if score := wording.score_line(view):
            rules.append(f"\n{score}", STRONG)
        self.query_one("#rules", Static).update(rules)
        self.query_one("#seat-list", Canvas).show(self._seats())
        above = 12 if invitation.display else 5
        self.query_one("#seats").styles.max_height = max(self.app.size.height - above - 4, 1)
        previous = self.session.previous
        waiting = wording.waiting_for(view, previous.view if previous else None)
        prompt = Text.assemble((waiting, STRONG), " ", self._advice())
        self.query_one("#prompt", Static).update(Text.assemble(prompt, "\n", self.notice()))

    def _advice(self) -> str:
        if self.session.missed:
            return wording.MISSED
        if self.session.may("ready"):
            return "Press Enter when you are ready."
        return "Press S to start now." if self.session.may("start") else ""

    def _seats(self) -> Lines:
        view, width = self.view, self.app.size.width - 2
        # In a crowd, those who hold it up come first.
        crowd = len(view.players) > 2 * _ONE_COLUMN
        players = sorted(view.players, key=lambda player: crowd and player.ready)
        seats = [self._seat(player) for player in players]
        if free := (view.settings.seats or 0) - view.player_count:
            empty = Text.assemble((f"· {wording.counted(free, 'free seat')}", FAINT))
            seats.append(fitted(empty, _SEAT_WIDTH))
        across = max(min(width // (_SEAT_WIDTH + 2), -(-len(seats) // _ONE_COLUMN)), 1)
        columns = [seats[first::across] for first in range(across)]
        return [centred(line, width) for line in beside(columns, _SEAT_WIDTH, 2)]

    def _seat(self, player: PlayerView) -> Text:
        if wording.is_offline(self.view, player):
            state = Text.assemble(("offline", ALARM))
        else:
            state = Text.assemble(("ready", GOOD) if player.ready else ("not ready", FAINT))
        host = " host" if player.id == self.view.host else ""
        room = _SEAT_WIDTH - 10
        name = Text.assemble(
            ("✓ ", GOOD) if player.ready else ("○ ", FAINT),
            wording.name_of(self.view, player, room - 2 - len(host)),
            (host, FAINT),
        )
        return Text.assemble(fitted(name, room), " ", fitted(state, 9))
