"""Screens that open over a game."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from wordrace.rules import tiles
from wordrace.text import unmarked
from wordrace_client.terminal.drawing.palette import ALARM, FAINT
from wordrace_client.terminal.screens.widgets import KeyBar
from wordrace_client.terminal.text.wording import FAILURES, explain


class ReportDialog(ModalScreen[None]):
    """A page that is fetched when it opens."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter,question_mark", "dismiss", "Back", key_display="esc")
    ]

    def __init__(self, title: str, fetch: Callable[[], Awaitable[RenderableType]]) -> None:
        super().__init__()
        self._heading = title
        self._fetch = fetch

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title = self._heading
            yield Static("Loading…", id="page")
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        try:
            content = await self._fetch()
        except FAILURES as failure:
            content = Text(explain(failure))
        self.query_one("#page", Static).update(Group(content))


def _characters(text: str) -> int:
    return len(tiles(unmarked(text).strip()))


class TextDialog(ModalScreen[str]):
    """It is dismissed with the answer, or with None. `problem` is why `typed` was refused."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back")]

    def __init__(
        self,
        question: str,
        hint: str = "",
        typed: str = "",
        problem: str = "",
        most: int | None = None,
        in_code_points: bool = False,
    ) -> None:
        super().__init__()
        self._question = question
        self._typed = typed
        self._most = most
        self._count = len if in_code_points else _characters
        self._small_print = Text.assemble((problem, ALARM) if problem else (hint, FAINT))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._question
            yield Input(self._typed, compact=True)
            if self._small_print:
                yield Static(self._small_print, id="hint")
        yield KeyBar()

    def on_input_changed(self, event: Input.Changed) -> None:
        """Drops the end of what is typed past the limit. `max_length` counts only code points."""
        field, most = event.input, self._most
        if most is None or self._count(field.value) <= most:
            return
        after = field.value[field.cursor_position :]
        kept = list(tiles(field.value[: field.cursor_position].lstrip())[:most])
        while kept and self._count("".join(kept) + after) > most:
            kept.pop()
        field.value = "".join(kept) + after
        field.cursor_position = len(field.value) - len(after)
        self.query_one(".dialog").border_subtitle = f"room for {most} characters"

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            self.dismiss(event.value)


class ChoiceDialog(ModalScreen[None]):
    """`options` gives a label for each value. `decline` labels a first one that picks nothing.

    It takes keys at once, while `fetch` gets the options that replace those.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back")]

    def __init__(
        self,
        question: str,
        decline: str,
        options: dict[str, str],
        on_pick: Callable[[str], None],
        stakes: str = "",
        fetch: Callable[[], Awaitable[dict[str, str]]] | None = None,
    ) -> None:
        super().__init__()
        self._question = question
        self._declining = [("", decline)] * bool(decline)
        self._choices = self._declining + list(options.items())
        self._fetch = fetch
        self._on_pick = on_pick
        self._stakes = stakes

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._question
            box.border_subtitle = "↑ ↓ Enter"
            if self._stakes:
                yield Static(Text(self._stakes), id="stakes")
            yield OptionList(*self._lines())
        yield KeyBar()

    def on_mount(self) -> None:
        if self._fetch:
            self.run_worker(self._load(self._fetch))

    async def _load(self, fetch: Callable[[], Awaitable[dict[str, str]]]) -> None:
        with suppress(*FAILURES):  # the usual options still hold
            self._choices = self._declining + list((await fetch()).items())
            for shown in self.query(OptionList):
                place = shown.highlighted
                shown.set_options(self._lines()).highlighted = place

    def _lines(self) -> list[Option]:
        return [Option(Text(f" {label}")) for _, label in self._choices]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss()
            if value := self._choices[event.option_index][0]:
                self._on_pick(value)
