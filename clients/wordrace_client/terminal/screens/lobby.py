"""The screens with a roster: any lobby, and a match whenever the player has no board open."""

from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from wordrace.protocol import View
from wordrace_client.terminal.commands import COMMANDS, open_commands
from wordrace_client.terminal.drawing.lines import qr_lines
from wordrace_client.terminal.drawing.palette import ACCENT, FAINT, STRONG, Palette
from wordrace_client.terminal.drawing.standings import team_width
from wordrace_client.terminal.screens.base import SessionScreen, bindings, game_clock, key_of
from wordrace_client.terminal.screens.replay import RoundReplayScreen
from wordrace_client.terminal.screens.widgets import Canvas, Gallery, KeyBar, Standings, TitleBar
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import match_wording, wording
from wordrace_client.terminal.text.lobby import waiting_for, who_hosts

# The title, the link, the prompt and the footer.
_AROUND_THE_QR = 6
_BESIDE_THE_QR = 38
_NAMES_IN_SIGHT = 4
_CROWD = 6
_REPLAY_SPEED = 4
_TABLE_WIDTHS = 30, 50
_OPENS = "It opens in a browser, or with `wordrace join LINK`."
_ADVICE = {
    "again": "Press Enter to play again.",
    "join": "Press J to join.",
    "ready": "Press Enter when you are ready.",
    "start": "Press S to begin.",
}
_HOST_MENU = Binding("h,ctrl+o", "host_menu", "Host")


class _RosterScreen(SessionScreen):
    def heading(self) -> list[str]:
        lobby = self.session.lobby
        return lobby.title if lobby.viewer else ["Watching", *lobby.title]

    def prompt(self, *news: str) -> None:
        """The viewer's position or a notice, and then what everybody is waiting for."""
        session, lobby = self.session, self.session.lobby
        again = match_wording.playing_again(session.match.view) if session.in_match else ""
        news = (*news, again, session.hold or waiting_for(lobby))
        commands = open_commands(session)
        advice = next((text for command, text in _ADVICE.items() if command in commands), "")
        if again and "again" in commands:
            advice = "Press Enter to join in."
        elif lobby.lone:
            advice = f"Press Enter to invite people{', or S to begin' * ('start' in commands)}."
        hosting = who_hosts(lobby) * bool(lobby.stands_in_for and not lobby.over)
        own = Text.assemble((f"{lobby.position} {hosting}".strip(), ACCENT))
        told = " ".join(filter(None, news))
        shared = Text.assemble((told, STRONG), " " * bool(told and advice), advice)
        lines = filter(None, [self.notice() or own, shared])
        self.query_one("#prompt", Static).update(Text("\n").join(lines))

    def action_scroll_by(self, lines: int) -> None:
        super().action_scroll_by(lines)
        self.query_one(Standings).move_by(lines)


class LobbyScreen(_RosterScreen):
    """A guess typed too early presses these keys and then Enter, which must cost nobody a seat."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,i", "invite", "Invite"),
        *bindings("lobby", _HOST_MENU, Binding("c", "copy_link", "Copy")),
    ]

    def __init__(self, session: Session, palette: Palette) -> None:
        super().__init__(session, palette)
        self._qr = qr_lines(sharing.invitation(session).url)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static(id="link")
        with Horizontal(id="boards"):
            yield Canvas("qr")
            with Vertical():
                with VerticalScroll(id="small-print", can_focus=False):
                    yield Static(id="terms")
                yield Standings()
        yield Static(id="prompt")
        yield KeyBar()

    def draw(self) -> None:
        session, (width, height) = self.session, self.app.size
        lobby = session.lobby
        link = Text.assemble("Send this link: ", (sharing.invitation(session).url, ACCENT))
        top = [link if lobby.invites else Text(), Text.assemble((lobby.headline, STRONG))]
        self.query_one("#link", Static).update(Text("\n").join(filter(None, top)))
        qr = self.query_one("#qr", Canvas)
        qr.show(self._qr)
        qr.display = (
            lobby.invites
            and len(self._qr) + _AROUND_THE_QR <= height
            and self._qr[0].cell_len + _BESIDE_THE_QR <= width
        )
        terms = [Text.assemble((" · ".join(lobby.rules), FAINT))]
        # Once people have come, their names need the room, and they must not see the words.
        alone = all(row.bot or row.id == lobby.you for row in lobby.members)
        if lobby.invites and alone and not lobby.counted:
            advice = Text.assemble((f"{_OPENS} {sharing.link_advice(session)}", FAINT))
            terms = [*self._about_the_words(), advice, *terms]
        names = min(len(lobby.members), _NAMES_IN_SIGHT)
        self.query_one("#small-print").styles.max_height = max(
            height - _AROUND_THE_QR - 2 - names, 1
        )
        small_print = self.query_one("#terms", Static)
        small_print.update(Text("\n").join(filter(None, terms)))
        small_print.styles.text_align = "left" if qr.display else "center"
        self.query_one(Standings).draw(lobby, None)
        self.prompt()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "invite":
            return self.session.lobby.lone
        return super().check_action(action, parameters)

    def action_invite(self) -> None:
        self.action_copy_link()
        self.action_command("invite")

    def _about_the_words(self) -> list[Text]:
        if not (self.session.in_match and (match := self.session.match.view).word_count):
            return []
        return [Text(match_wording.any_letters(match)), Text(self.session.list_report)]

    def status(self) -> Text:
        lobby = self.session.lobby
        free = f", {wording.counted(lobby.free, 'free seat')}" * (lobby.free > 0)
        return Text.assemble((wording.counted(len(lobby.members), "player"), STRONG), (free, FAINT))


class RoundScreen(_RosterScreen):
    """The table beside the boards. Tab gives the whole width to one, and then to the other."""

    # A narrow footer keeps the first.
    BINDINGS: ClassVar[list[BindingType]] = [
        *map(key_of, ("again", "join", "ready", "start")),
        _HOST_MENU,
        Binding("c", "share", "Copy"),
        *map(key_of, ("review", "replay")),
        *bindings(
            "lobby", Binding("tab", "arrange", "View"), Binding("c", "copy_link", show=False)
        ),
    ]

    def __init__(self, session: Session, palette: Palette) -> None:
        super().__init__(session, palette)
        self._drawn: View | None = None
        self._hold = ""

    @property
    def standing(self) -> bool:
        """The next match's lobby has no game."""
        return super().standing and self.session.shown is not None

    @property
    def _view(self) -> View:
        """As of the last moment at which a board became stuck, which no push announces."""
        view, now = self.session.view, self.session.client.now()
        moments = [board.stuck_at or 0 for board in (view.field.progress if view.field else ())]
        return replace(view, now=max([view.now, *(at for at in moments if at <= now)]))

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static(id="verdict")
        with Horizontal(id="boards"):
            yield Standings()
            with Vertical(id="side"):
                yield Static(id="summary")
                yield Gallery(self.palette)
        yield Static(id="prompt")
        yield KeyBar()

    def draw(self) -> None:
        session, view = self.session, self._view
        match, self._drawn, self._hold = session.match.view, view, session.hold
        verdict = match_wording.verdict(match)
        said = (verdict and wording.answer_line(view)) or wording.outcome(view)
        lines = [
            Text.assemble((verdict, ACCENT), " " * bool(verdict), (said, STRONG)),
            Text(wording.clue_line(view)),
            Text.assemble((wording.meaning_line(view), FAINT)),
        ]
        self.query_one("#verdict", Static).update(Text("\n").join(filter(None, lines)))
        table, summary = self.query_one(Standings), self.query_one("#summary", Static)
        table.display = self.session.layout != "boards"
        self.query_one("#side").display = self.session.layout != "table"
        width, (least, most) = self.app.size.width, _TABLE_WIDTHS
        teams = team_width(session.lobby)
        wanted = min(width // 2 - 1, most) + 2 * teams
        beside = max(min(wanted, width - 3 * view.settings.length - 2), least + teams)
        table.styles.width = width if self.session.layout == "table" else beside
        table.draw(session.lobby, view)
        summary.display = session.offers("share") and self.session.layout == "both"
        if summary.display:
            summary.update(Text(sharing.match_result(session)))
        # Where the boards scroll, the open ones come first.
        crowd = view.player_count > _CROWD
        players = sorted(view.players, key=lambda player: crowd and player.status != "playing")
        self.query_one(Gallery).show(view, players)
        playing = [match_wording.progress(match, view), match_wording.danger(match, view)]
        self.prompt(*playing if match.status == "playing" else [match_wording.tie_ahead(match)])

    def tick(self) -> None:
        super().tick()
        if self._drawn and (self._drawn.now, self._hold) != (self._view.now, self.session.hold):
            self.draw()

    def status(self) -> Text:
        now = self.session.client.now()
        countdown = match_wording.next_round(self.session.match.view, now).rstrip(".")
        return (
            Text.assemble((countdown, ACCENT)) if countdown else game_clock(self.session.view, now)
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "share":
            return self.session.offers("share")
        return super().check_action(action, parameters)

    def action_command(self, name: str) -> None:
        async def replay() -> None:
            found = await COMMANDS[name].run(self.session)
            if self.is_active:
                self.app.push_screen(RoundReplayScreen(found.game, _REPLAY_SPEED, self.palette))

        if name == "replay":
            self.run_worker(self.session.attempt(replay()))
        else:
            super().action_command(name)

    def action_share(self) -> None:
        self.copy_result(sharing.match_result(self.session))

    def action_arrange(self) -> None:
        self.session.layout = {"both": "table", "table": "boards"}.get(self.session.layout, "both")
        self.redraw()
