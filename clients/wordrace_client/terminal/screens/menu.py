"""A page of the home."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.console import Group
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from wordrace_client.terminal.drawing.lines import fitted
from wordrace_client.terminal.drawing.palette import ACCENT, ALARM, FAINT, STRONG
from wordrace_client.terminal.menu.page import Entry, Page
from wordrace_client.terminal.screens.base import ScrollingScreen
from wordrace_client.terminal.screens.widgets import KeyBar, TitleBar

_ROOMY = 20


class MenuScreen(ScrollingScreen):
    """`on_choice` gets None for a step back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open"),
        Binding("escape,q", "back(True)", "Quit", key_display="esc"),
        Binding("escape,q", "back(False)", "Back", key_display="esc"),
    ]

    def __init__(self, on_choice: Callable[[Entry | None], None]) -> None:
        super().__init__()
        self.page = Page()
        self.notices: dict[str, bool] = {}
        """What has been told since the last choice, and whether each was a refusal."""
        self.waiting = False
        self._on_choice = on_choice
        self._entries: list[Entry] = []
        self._picked: dict[Page, str] = {}
        """The key under the cursor, once the player has moved it or used it."""

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Vertical(id="sheet"):
            with VerticalScroll(id="report", can_focus=False):
                yield Static(id="body")
            options = OptionList()
            options.can_focus = False
            yield options
        yield Static(id="notices")
        yield Static(id="keys")
        yield KeyBar()

    def on_resize(self) -> None:
        self.redraw()

    def turn_to(self, page: Page) -> None:
        if page is not self.page:
            self.page = page
            self.query_one("#report").scroll_home(animate=False)
        self.redraw()

    def redraw(self) -> None:
        if not self.standing:
            return
        page, (width, height) = self.page, self.app.size
        self._entries = page.entries()
        self.set_class(page.is_report, "report").set_class(height >= _ROOMY, "roomy")
        busy = self.waiting or not (page.loaded or page.problem)
        status = Text.assemble(("Connecting… " * busy, FAINT))
        self.query_one(TitleBar).describe([page.title], status, width)
        self.query_one("#body", Static).update(Group(page.body()))
        said = {page.problem: True} | self.notices
        notices = [Text.assemble((text, ALARM if said[text] else STRONG)) for text in said if text]
        self.query_one("#notices", Static).update(Text("\n").join(notices))
        if page.is_report:
            self.query_one("#keys", Static).update(_key_lines(self._entries, width - 2))
        else:
            self._list(width)
        self.refresh_bindings()

    def _list(self, width: int) -> None:
        entries, options = self._entries, self.query_one(OptionList)
        noted = (cell_len(entry.label) for entry in entries if entry.note)
        widest = min(max(noted, default=0), width - 10)
        labels = [Text.assemble((entry.label, STRONG)) for entry in entries]
        options.set_options(
            Option(
                Text.assemble(
                    f" {entry.key.upper():>2}  ",
                    fitted(label, widest) if entry.note else label,
                    f"   {entry.note}".rstrip(),
                )
            )
            for entry, label in zip(entries, labels, strict=True)
        )
        keys, picked = [entry.key for entry in entries], self._picked.get(self.page)
        options.highlighted = keys.index(picked) if picked in keys else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return parameters[0] == (self.page.is_front and not self.waiting)
        return action != "open" or not self.page.is_report

    def action_scroll_by(self, lines: int) -> None:
        options = self.query_one(OptionList)
        if self.page.is_report:
            super().action_scroll_by(lines)
        elif self._entries:
            at = min(max((options.highlighted or 0) + lines, 0), len(self._entries) - 1)
            options.highlighted, self._picked[self.page] = at, self._entries[at].key

    def action_open(self) -> None:
        self.query_one(OptionList).action_select()

    def action_back(self, _: bool) -> None:
        self._on_choice(None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for entry in self._entries[event.option_index :][:1]:
            self._pick(entry)

    def on_key(self, event: events.Key) -> None:
        for entry in self._entries:
            if event.key.lower() in (entry.key, entry.arrow):
                event.stop()
                self._pick(entry)

    def on_paste(self, event: events.Paste) -> None:
        if self.page.on_paste and (text := event.text.strip()):
            self._on_choice(Entry("", "", partial(self.page.on_paste, text)))

    def _pick(self, entry: Entry) -> None:
        if not self.waiting:
            self._picked[self.page] = entry.key
            self._on_choice(entry)


def _key_lines(entries: list[Entry], width: int) -> Text:
    """A key stays on one line with its label."""
    lines = [Text()]
    for entry in entries:
        hint = Text.assemble((entry.key.upper(), ACCENT), f" {entry.label}  ")
        if lines[-1].cell_len + hint.cell_len - 2 > width:
            lines.append(Text())
        lines[-1].append(hint)
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)
