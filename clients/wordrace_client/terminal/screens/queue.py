"""Waiting for a quick match."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from wordrace.text import printable
from wordrace_client.terminal.drawing.palette import ACCENT, FAINT, STRONG
from wordrace_client.terminal.screens.base import SessionScreen, bindings
from wordrace_client.terminal.screens.widgets import Canvas, KeyBar, TitleBar
from wordrace_client.terminal.text import wording


class QueueScreen(SessionScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings("queue")

    def heading(self) -> list[str]:
        name = self.session.queueing.dictionary
        return ["Quick match", printable(name)] if name else ["Quick match"]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(classes="middle"):
            yield Canvas("waiting")
        yield KeyBar()

    def tick(self) -> None:
        super().tick()
        queueing = self.session.queueing
        lit = queueing.waited_ms // 400 % 5 if self.app.animation_level != "none" else 0
        offer, refusal = queueing.offer, queueing.refusal
        if refusal:
            state, detail = wording.NOT_QUEUED, wording.queue_refusal(refusal)
        else:
            state = wording.searching(queueing.meets_bots)
            detail = wording.company_line(queueing.company, queueing.meets_bots)
        self.query_one("#waiting", Canvas).show(
            [
                Text(" ").join(
                    Text.assemble(("■", ACCENT) if at == lit else ("·", FAINT)) for at in range(5)
                ),
                Text(),
                Text.assemble((state, STRONG)),
                Text.assemble((wording.waited_line(queueing.waited_ms), FAINT)),
                *Text(detail).wrap(self.app.console, self.app.size.width - 2),
                Text(),
                Text(wording.offer_line(offer) if offer else ""),
                Text(wording.BOT_RULE if offer or queueing.meets_bots else ""),
                Text("Press Enter to race it, or keep waiting." if offer else ""),
                self.notice(),
            ]
        )
