"""The line above the boards: who won, and the word."""

from rich.text import Text
from textual.widgets import Static

from wordrace.protocol import View
from wordrace_client.terminal import wording
from wordrace_client.terminal.drawing.palette import GOOD, STRONG

# The title, the captions, the prompt and the footer, and this line with its margins.
_OTHER_LINES = 9
_BOARDS_ACROSS = 3


class Headline(Static):
    def show(self, view: View) -> None:
        won = view.me is not None and view.me.status == "solved"
        parts = [
            (wording.headline(view), GOOD if won else STRONG),
            (wording.answer_line(view), STRONG),
        ]
        self.update(Text(" ").join(Text.assemble(part) for part in parts if part[0]))
        played = max((len(player.rows) for player in view.players), default=0)
        rows = played if view.over else view.settings.max_guesses
        shelves = -(-len(view.players) // _BOARDS_ACROSS)
        self.set_class(3 * rows * shelves + _OTHER_LINES <= self.app.size.height, "roomy")
