"""Waiting for a quick match."""

from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Footer

from wordrace_client.terminal import wording
from wordrace_client.terminal.drawing.palette import ACCENT, FAINT, STRONG, Palette
from wordrace_client.terminal.moves import GAME_MOVES
from wordrace_client.terminal.screens.base import SittingScreen, bindings
from wordrace_client.terminal.sitting import Sitting
from wordrace_client.terminal.widgets.canvas import Canvas
from wordrace_client.terminal.widgets.title_bar import TitleBar


class QueueScreen(SittingScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(GAME_MOVES, ("queue",))

    def __init__(self, sitting: Sitting, palette: Palette) -> None:
        super().__init__(sitting, palette)
        self._since = monotonic()

    def heading(self) -> list[str]:
        return ["Quick match"]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(classes="middle"):
            yield Canvas("waiting")
        yield Footer()

    def tick(self) -> None:
        super().tick()
        sitting, waited = self.sitting, monotonic() - self._since
        lit = int(waited * 2.5) % 5 if self.app.animation_level != "none" else 0
        offer = sitting.queueing.offer
        self.query_one("#waiting", Canvas).show(
            [
                Text(" ").join(
                    Text.assemble(("■", ACCENT) if at == lit else ("·", FAINT)) for at in range(5)
                ),
                Text(),
                Text.assemble((wording.searching(sitting.queueing.meets_bots), STRONG)),
                Text.assemble((wording.clock(int(1000 * waited)), FAINT)),
                Text(),
                Text(wording.offer_line(offer) if offer else ""),
                Text("Press Enter to race it, or keep waiting." if offer else ""),
                self.notice(),
            ]
        )
