"""The top line: which game this is, and its clock."""

from collections.abc import Sequence

from rich.text import Text

from wordrace_client.terminal.drawing.lines import fitted
from wordrace_client.terminal.drawing.palette import ACCENT
from wordrace_client.terminal.widgets.canvas import Canvas


class TitleBar(Canvas):
    def describe(self, parts: Sequence[str], status: Text, width: int) -> None:
        left = Text.assemble((" WORDRACE", ACCENT), "  ", " · ".join(parts))
        self.show([Text.assemble(fitted(left, width - status.cell_len - 2), " ", status)])
