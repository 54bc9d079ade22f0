"""What is being played, and what the player has just been told."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from wordrace.protocol import Challenge, MatchView, ServerInfo, View
from wordrace.rules import tiles
from wordrace.rules.spelling import Spelling, normalize
from wordrace.text import printable
from wordrace_client import Client, Closed, Game, Match
from wordrace_client.terminal.session.daily import Daily
from wordrace_client.terminal.text import match_wording
from wordrace_client.terminal.text.lobby import Lobby, of_match, of_race
from wordrace_client.terminal.text.wording import FAILURES, explain

_NOTICE_SECONDS = 10
_IN_A_RACE = {"next": "start", "leave": "resign"}


class Notice(NamedTuple):
    """It goes when the `situation` in which it was said has changed, unless that is None.

    `undo` names somebody who has just been kicked. Each mode adds how to let them back in.
    """

    text: str
    refusal: bool
    situation: object
    undo: str = ""


class State:
    """All that the screens and the line mode read. A `Session` keeps it up to date."""

    info: ServerInfo

    def __init__(self, client: Client, high_contrast: bool, from_home: bool) -> None:
        self.client = client
        self.high_contrast = high_contrast
        self.from_home = from_home
        """Whether it was opened from the home, and returns there."""
        self.on_change: Callable[[], None] = lambda: None
        self.notice: Notice | None = None
        self.ended: str | None = None
        self.keys: list[list[str]] = []
        self.spelling = Spelling()
        """The rule of the game that `keys` are for, as its server has it."""
        self.daily: Daily | None = None
        self.homework: Challenge | None = None
        """What the game in sight is a word of, as it was when the session took it up."""
        self.last_result: View | None = None
        self.previous: Game | None = None
        self.earlier_matches: list[MatchView] = []
        """The final tables that this session has gone on from, oldest first."""
        self.missed = False
        """Whether the game went on without this player, who had gone."""
        self.list_report = ""
        """What was read from the host's list of words, and what was skipped."""
        self.layout = "both"
        """Whether a match's screens show its `table`, its `boards` or `both`."""
        self._match: Match | None = None
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        assert self._game, "there is no game in the queue, or in a match's lobby"
        return self._game

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def shown(self) -> View | None:
        """`view`, if there is a game."""
        return self._game.view if self._game else None

    @property
    def hosted(self) -> Game | Match:
        """What has the roster: the match, or else the game."""
        return self._match or self.game

    @property
    def lobby(self) -> Lobby:
        viewer = self.client.player_id
        if self._match:
            last = self.earlier_matches[-1] if self.earlier_matches else None
            return of_match(self._match.view, viewer, self.shown, last)
        previous = self.previous.view if self.previous else None
        return of_race(self.view, viewer, previous, self.missed)

    @property
    def in_match(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        assert self._match, "this is a single game"
        return self._match

    @property
    def phase(self) -> str:
        """`queue`, `lobby`, `play` while one's own board is open, or else `result`.

        A match is in its `lobby` while it has no game to show, and has `round` for `result`.
        """
        if self._match:
            return "play" if self.may("resign") else "round" if self._game else "lobby"
        if self._game is None:
            return "queue"
        if self.view.status == "lobby":
            return "lobby"
        return "play" if self.may("resign") else "result"

    @property
    def stage(self) -> tuple[str, str | None]:
        return self.phase, self._game.id if self._game else None

    @property
    def connected(self) -> bool:
        return self.client.state == "connected"

    @property
    def hold(self) -> str:
        """A knockout's wait. Somebody who is cut off hears of it only from their own client."""
        if self._match is None:
            return ""
        match = self._match.view
        if not self.connected:
            return match_wording.own_hold(match)
        return match_wording.hold(match, self.client.now())

    @property
    def words_left(self) -> int:
        """Of homework, after the word in sight."""
        view = self.shown
        return view.word_count - view.round if view and view.word_count and view.me else 0

    def fold(self, text: str) -> str:
        """The tiles of typed text. A list without a language may have full-width keys."""
        keys = {key for row in self.keys for key in row}
        if self.spelling.language is None and keys.issuperset(tiles(normalize(text))):
            return normalize(text)
        return self.spelling.fold(text)

    def may(self, action: str) -> bool:
        """Whether the view offers it."""
        return self._game is not None and action in self.view.actions

    def offers(self, action: str) -> bool:
        """Whether the match offers it, or a race's lobby does. Actions have a match's names."""
        if self._match:
            return action in self._match.view.actions
        return self.phase == "lobby" and self.may(_IN_A_RACE.get(action, action))

    def tell(self, text: str, refusal: bool = False, lasting: bool = False, undo: str = "") -> None:
        """A refusal stays until it is out of date. Anything else also goes after a while."""
        notice = Notice(printable(text), refusal, None if lasting else self._situation(), undo)

        def expire() -> None:
            if self.notice is notice:
                self.notice = None
                self.on_change()

        self.notice = notice
        if not refusal:
            asyncio.get_running_loop().call_later(_NOTICE_SECONDS, expire)
        self.on_change()

    async def attempt(self, command: Awaitable[object]) -> bool:
        """Whether it succeeded. A refusal becomes the notice."""
        self.notice = None
        try:
            await command
        except FAILURES as failure:
            if not isinstance(failure, Closed):
                self.tell(explain(failure), refusal=True)
            return False
        self.on_change()
        return True

    def _situation(self) -> object:
        view = self._game and self.view
        game = view and (view.id, view.status, view.actions, view.player_count, view.rematch)
        return game, self._match and (self._match.view.status, self._match.view.actions)

    def _changed(self) -> None:
        if self.notice and self.notice.situation not in (None, self._situation()):
            self.notice = None
        self.on_change()

    def _end(self, why: str) -> None:
        self.ended = self.ended or why
        self.on_change()
