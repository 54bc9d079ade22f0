"""A game as a live record."""

from collections.abc import Iterable
from typing import Any

from wordrace import rules
from wordrace.protocol import View, Views, view
from wordrace.rules import Game
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.presence import Online
from wordrace_server.live.record import LiveRecord, LiveRecords
from wordrace_server.process import metrics
from wordrace_server.store.changes import Change
from wordrace_server.store.records import ApplyResult, StoredGame


class LiveGame(LiveRecord[StoredGame, Game]):
    __slots__ = ("_jobs", "_kept_ms")

    def __init__(self, records: LiveRecords[Any], id: str, jobs: Jobs, kept_ms: int) -> None:
        super().__init__(records, id)
        self._jobs = jobs
        self._kept_ms = kept_ms

    def state_of(self, stored: StoredGame) -> Game:
        return stored.game

    def advance(self, state: Game, now: int) -> Game:
        return rules.advance(state, now)

    def players(self, state: Game) -> Iterable[str]:
        return [seat.id for seat in state.seats]

    def is_over(self, state: Game) -> bool:
        return state.over

    def save(self, change: Change, stored: StoredGame, state: Game, online: Online) -> None:
        expires_at = stored.expires_at
        if state.over and not stored.game.over:
            expires_at = change.now + self._kept_ms
            self._jobs.add(change, state.id, ApplyResult(state))
            change.after(metrics.GAMES_ENDED.labels(state.status).inc)
        if state.last_ms != stored.game.last_ms:
            change.after(metrics.GUESSES.inc)
        self.put(change, StoredGame(state, online, expires_at))

    def create(self, change: Change, game: Game) -> None:
        expires_at = change.now + self._kept_ms if game.over else None
        self.put(change, StoredGame(game, expires_at=expires_at))

    def views(self) -> Views:
        return Views(self.state, self._store.now(), self.online(), leaders_only=True)

    def view(self, viewer: str | None, knows_word: bool) -> View:
        return view(self.state, viewer, self._store.now(), self.online(), knows_word)


LiveGames = LiveRecords[LiveGame]
