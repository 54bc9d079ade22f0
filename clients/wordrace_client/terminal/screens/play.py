"""Guessing: from the countdown until the player's board has closed."""

from time import monotonic
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message

from wordrace.protocol import RowView
from wordrace.rules import tiles
from wordrace_client.terminal.drawing.gallery import stands_level
from wordrace_client.terminal.drawing.keys import BACKSPACE, ENTER
from wordrace_client.terminal.drawing.layout import arrange
from wordrace_client.terminal.drawing.lines import centred
from wordrace_client.terminal.drawing.palette import ACCENT, ALARM, STRONG, Palette
from wordrace_client.terminal.screens.base import GameScreen, bindings, key_of
from wordrace_client.terminal.screens.board import Board, Keyboard
from wordrace_client.terminal.screens.widgets import Canvas, Gallery, KeyBar, TitleBar
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.session.draft import BLANK, FILL_BLANKS, Draft, is_letter
from wordrace_client.terminal.text import match_wording, wording

_REVEAL_SECONDS = 0.35
# Letters are commands on the next screen, so it waits until the typing has stopped.
_LINGER_SECONDS = 0.6
_CLEAR = "ctrl+u"
# An Enter typed before the screen was up arrives as a line feed.
_SYNONYMS = {"ctrl+j": ENTER, "ctrl+w": _CLEAR}
_BLANKS = (" ", BLANK)


class PlayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(
        "play", Binding("ctrl+o", "host_menu", "Host"), key_of("readmit", show=False)
    )

    class Done(Message):
        """The last row has been shown and the keys are at rest."""

    def __init__(self, session: Session, palette: Palette) -> None:
        super().__init__(session, palette)
        self._length = self.view.settings.length
        self._draft = Draft(self._length, session.fold)
        self._sending: tuple[int, str] | None = None
        self._refused = False
        self._revealed = len(self._rows) * self._length
        self._stirred = 0.0
        self._column = 0
        self.done = False

    @property
    def _rows(self) -> list[RowView]:
        return self.view.me.rows if self.view.me else []

    @property
    def _open(self) -> bool:
        return "resign" in self.view.actions and self.game.id == self.session.stage[1]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Canvas("clue")
        with Horizontal(id="table"):
            with Vertical(id="own"):
                yield Board()
                yield Keyboard("below")
            with Vertical(id="side"):
                yield Gallery(self.palette)
                yield Keyboard("beside")
        yield Canvas("notice")
        yield KeyBar()

    def on_mount(self) -> None:
        self.every(_REVEAL_SECONDS / self._length, self._reveal)

    def draw(self) -> None:
        self._exchange()
        view, keys, (width, height) = self.view, self.session.keys, self.app.size
        clue = self._draw_clue(width)
        layout = arrange(view.settings, keys, bool(view.rivals), width, height - 2 - clue)
        self._column = self.query_one("#own").styles.width = layout.width
        self.query_one("#own").styles.padding = (layout.top, 0, 0, 0)
        self.query_one("#notice").styles.offset = (0, 1 + clue + layout.notice_line)
        self.query_one(Board).draw(
            view,
            self.session.spelling,
            self._draft,
            self._revealed,
            self._refused,
            layout,
            self.palette,
        )
        rivals, level = self.query_one(Gallery), stands_level(view, view.rivals)
        rivals.display = bool(view.rivals)
        rivals.set_class(level, "level").styles.margin = (layout.top if level else 0, 0, 0, 0)
        rivals.show(view, view.rivals)
        shown = "beside" if layout.keyboard_beside else "below"
        for keyboard in self.query(Keyboard):
            keyboard.display = keyboard.id == shown
        self.query_one(f"#{shown}", Keyboard).draw(
            keys,
            self.session.spelling,
            self._rows[: self._revealed // self._length],
            width - layout.width if layout.keyboard_beside else layout.width,
            layout.keyboard_height,
            self.palette,
        )

    def _draw_clue(self, width: int) -> int:
        """Gives its height. One that comes with the answer waits for the next screen."""
        canvas, clue = self.query_one("#clue", Canvas), wording.clue_line(self.view)
        canvas.display = bool(clue and (self._open or canvas.display))
        lines = Text.assemble((clue, STRONG)).wrap(self.app.console, max(width - 2, 1))
        canvas.show([centred(line, width) for line in lines])
        return len(lines) * canvas.display

    def tick(self) -> None:
        super().tick()
        notice = self.notice()
        # The line floats, so that a long notice can run on over the side column.
        width = min(max(self._column, notice.cell_len + 2), self.app.size.width)
        self.query_one("#notice", Canvas).show([centred(notice, width)])
        if not (self._open or self.done) and monotonic() - self._stirred > _LINGER_SECONDS:
            self.done = self._revealed >= len(self._rows) * self._length
            if self.done:
                self.post_message(self.Done())

    def notice(self) -> Text:
        view, now = self.view, self.session.client.now()
        if self.session.notice:
            return super().notice()
        if view.status == "countdown" and view.starts_at:
            seconds = wording.seconds_until(view.starts_at, now)
            call = f"Get ready…  {seconds}" if seconds else "Go!"
            return Text.assemble((call, ACCENT), self._last_word())
        if view.ends_at and view.starts_at and not self._rows and now - view.starts_at < 2000:
            return Text.assemble(("Go!", ACCENT), self._last_word())
        hold = self.session.hold
        if view.field and view.you in view.field.danger and self.session.in_match and not hold:
            return Text.assemble((match_wording.danger(self.session.match.view, view), ALARM))
        if hold:
            return Text.assemble((hold, STRONG))
        solvers = [rival for rival in view.rivals if rival.status == "solved"]
        if solvers and self._open:
            who = wording.names(solvers) if len(solvers) == 1 else "Others have"
            return Text.assemble((f"{who} found it. Keep going!", STRONG))
        return Text()

    def _last_word(self) -> str:
        """A round can begin before there was time to read the end of the one before."""
        last = self.session.previous
        word = wording.answer_of(last.view) if last and last.view.match else ""
        return f"  The last word was {word}." if word else ""

    def on_key(self, event: events.Key) -> None:
        letter = (
            event.character if event.character and all(map(is_letter, event.character)) else None
        )
        key = BLANK if event.character in _BLANKS else _SYNONYMS.get(event.key, event.key)
        if letter or key in (ENTER, BACKSPACE, _CLEAR, BLANK):
            event.stop()
            self._press(letter or key)

    def on_keyboard_pressed(self, event: Keyboard.Pressed) -> None:
        self._press(event.key)

    def on_paste(self, event: events.Paste) -> None:
        self._stirred = monotonic()
        self._forget_refusal()
        if not self._draft.paste(event.text):
            self.session.tell(f"Too many letters: the word has {self._length}", refusal=True)
        self.redraw()

    def _press(self, key: str) -> None:
        # Once the next round's board is open, lingering here would swallow its guesses.
        if self.session.phase != "play" or self.game is self.session.game:
            self._stirred = monotonic()
        draft = self._draft
        before = draft.lines[0].text, draft.due
        edits = {ENTER: draft.enter, BACKSPACE: draft.erase, _CLEAR: draft.clear}
        if key == BACKSPACE and draft.due and not (self._sending or draft.lines[1].text):
            # Entered in the countdown and not yet sent, so it can still be taken back.
            draft.refused()
        if key in edits:
            edits[key]()
        else:
            draft.type(key)
        if (draft.lines[0].text, draft.due) != before:
            self._forget_refusal()
        self.redraw()

    def _forget_refusal(self) -> None:
        self._refused = False
        self.session.notice = None

    def _exchange(self) -> None:
        """Retire the word in flight once a reply or a push has it, and send the next."""
        if self._sending:
            row, word = self._sending
            if [played.word for played in self._rows[row - 1 : row]] != [word]:
                return
            self._sending = None
            self._draft.accepted()
        if (due := self._draft.due) and self._open:
            if BLANK in due:
                self._refuse()
                self.session.tell(FILL_BLANKS, refusal=True)
            elif len(tiles(due)) < self._length:
                self._refuse()
                self.session.tell(f"Not enough letters: the word has {self._length}", refusal=True)
            elif "guess" in self.view.actions:
                self._sending = len(self._rows) + 1, due
                # The app's worker, since a word entered offline outlives its round's screen.
                self.app.run_worker(self._send(*self._sending))

    async def _send(self, row: int, word: str) -> None:
        accepted = await self.session.attempt(self.game.guess(word, row))
        if not accepted and self.view.over:
            self.session.tell(match_wording.too_late(word, self.view), lasting=True)
        self.redraw()
        if self._sending == (row, word):
            self._refuse()
            if accepted:
                # It is not on the board, so a failover has taken it back.
                self.session.tell("The server lost that guess. Press Enter again.", refusal=True)
            self.redraw()

    def _refuse(self) -> None:
        self._sending = None
        self._draft.refused()
        self._refused = True

    def _reveal(self) -> None:
        total = len(self._rows) * self._length
        if self._revealed != total:
            # Only the latest row is turned slowly.
            step = max(self._revealed, total - self._length) + 1
            self._revealed = total if self.app.animation_level == "none" else min(step, total)
            self._stirred = monotonic()
            self.draw()
