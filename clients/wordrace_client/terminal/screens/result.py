"""Everyone's boards: for spectators, and for a player whose own board has closed."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from wordrace_client.terminal.commands import closing_page
from wordrace_client.terminal.drawing.palette import ACCENT, FAINT, STRONG
from wordrace_client.terminal.screens.base import GameScreen, bindings
from wordrace_client.terminal.screens.widgets import Gallery, Headline, KeyBar, TitleBar
from wordrace_client.terminal.session import sharing
from wordrace_client.terminal.text import homework, wording

_SHARE_WIDTH = 26
_LEAGUES_SHOWN = 3


class ResultScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings("result", Binding("c", "share", "Copy"))

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Headline()
        with Horizontal(id="boards"):
            yield Gallery(self.palette)
            yield Static(id="share")
        yield Static(id="leagues")
        yield Static(id="prompt")
        yield KeyBar()

    def on_mount(self) -> None:
        if page := closing_page(self.session):
            self.call_after_refresh(self.action_command, page)

    def draw(self) -> None:
        view, session = self.view, self.session
        self.query_one(Headline).show(view)
        self.query_one(Gallery).show(view, view.players)
        share = self.query_one("#share", Static)
        width = max(_SHARE_WIDTH, 2 * view.settings.length + 6)
        # The boards come first: the share text is also printed on exit.
        boards = min(view.player_count, 2) * (6 * view.settings.length + 2)
        share.display = (
            session.may("share")
            and not session.homework
            and boards + width <= self.app.size.width
            and sharing.game_result(session, view).count("\n") + 10 <= self.app.size.height
        )
        if share.display:
            share.update(Text(sharing.game_result(session, view)))
        leagues = self.query_one("#leagues", Static)
        standings = session.daily.standings if session.daily else []
        leagues.display = bool(standings)
        if len(standings) > _LEAGUES_SHOWN:
            more = len(standings) - _LEAGUES_SHOWN + 1
            standings = [*standings[: _LEAGUES_SHOWN - 1], f"Press G for {more} more leagues."]
        leagues.update(Text.assemble(("\n".join(standings), STRONG)))
        daily = session.daily
        streak = f"Streak: {daily.streak}." if daily and daily.settled and not view.late else ""
        tally = streak or wording.rating_line(view) or wording.score_line(view)
        prompt = [Text.assemble((tally, STRONG)), self.notice() or self._prompt()]
        lines = [
            Text.assemble((wording.meaning_line(view), FAINT)),
            Text("   ").join(filter(None, prompt)),
        ]
        self.query_one("#prompt", Static).update(Text("\n").join(filter(None, lines)))

    def _prompt(self) -> Text:
        view, session = self.view, self.session
        if session.words_left and view.word_count:
            done = homework.progress(view.round, view.word_count)
            return Text.assemble((f"{done} Press Enter for the next.", ACCENT))
        if session.may("rematch") and (news := wording.rematch_line(view)):
            return Text.assemble((f"{news} Press R{' (unrated)' * view.rated}.", ACCENT))
        if view.rated and view.over and session.may("rematch"):
            return Text.assemble((wording.UNRATED_REMATCH, FAINT))
        if not view.over and (position := session.lobby.position):
            return Text(position)
        return Text.assemble((wording.still_playing(view), FAINT))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "share":
            return self.session.may("share")
        return super().check_action(action, parameters)

    def action_share(self) -> None:
        self.copy_result(sharing.game_result(self.session, self.view))
