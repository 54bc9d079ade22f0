"""A game as a live record."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import View, Views, view
from wordrace.rules import Game, arrival, series
from wordrace.rules.match import with_kicks
from wordrace.words import Dictionary
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.presence import Online
from wordrace_server.live.record import LiveRecord, LiveRecords, NoSuchRecord
from wordrace_server.process import metrics
from wordrace_server.services.games import attempts
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import MATCH, ApplyResult, StoredGame

#: A player of a single race has gone after this many times as long as makes one away in a match.
_GONE_TIMES = 4


class LiveGame(LiveRecord[StoredGame, Game]):
    __slots__ = ("_jobs", "_members", "_records", "_seated_at", "_settings", "words")

    def __init__(
        self, records: LiveRecords[Any], id: str, jobs: Jobs, settings: ServerSettings
    ) -> None:
        super().__init__(records, id)
        self._jobs = jobs
        self._records = records
        self._settings = settings
        self._members: tuple[str, ...] = ()
        self._seated_at: int | None = None
        #: Its dictionary, once a guess has needed it.
        self.words: Dictionary | None = None

    def state_of(self, stored: StoredGame) -> Game:
        return stored.game

    def advance(self, state: Game, now: int) -> Game:
        return rules.advance(state, now)

    def players(self, state: Game) -> tuple[str, ...]:
        """Every guess asks for them, and they no longer change once the game has begun."""
        if self._seated_at is None or self._seated_at != state.starts_at:
            self._members, self._seated_at = state.members, state.starts_at
        return self._members

    def is_over(self, state: Game) -> bool:
        return state.over

    def stage(self, state: Game) -> object:
        return state.status

    def attend(self, state: Game, were: Collection[str], are: Collection[str], now: int) -> Game:
        return rules.attend(state, were, are, now, self._gone_ms)

    def wait_for(self, following: Game, game: Game, now: int) -> Game:
        return series.wait_for(following, game, now, self._gone_ms)

    @property
    def _gone_ms(self) -> int:
        return _GONE_TIMES * self._settings.away_ms

    async def follow_up(self, change: Change, before: Game, state: Game) -> Game:
        if before.over:
            if state.match and (stored := await self._store.read(MATCH, state.match)):
                state = with_kicks(state, stored.match)
        elif before.rematch:
            with suppress(NoSuchRecord):
                await self._records.get(before.rematch).change_within(
                    change, lambda following: self.wait_for(following, state, change.now)
                )
        if state.previous is None or state.starts_at is None:
            return state
        with suppress(NoSuchRecord):
            previous = await self._records.get(state.previous).change_within(
                change, lambda game: series.leave_behind(game, state, change.now)
            )
            state = rules.carry_score(state, previous)
        return replace(state, previous=None)

    def save(self, change: Change, stored: StoredGame, state: Game, online: Online) -> None:
        expires_at = stored.expires_at
        if state.over and not stored.game.over:
            expires_at = change.now + self._settings.game_ms
            self._jobs.add(change, state.id, ApplyResult(state))
            attempts.note_end(change, state)
            change.after(metrics.GAMES_ENDED.labels(state.status).inc)
        if state.last_ms != stored.game.last_ms:
            change.after(metrics.TALLY.guess)
        self.put(change, StoredGame(state, online, expires_at))

    def create(self, change: Change, game: Game) -> None:
        expires_at = change.now + self._settings.game_ms if game.over else None
        self.put(change, StoredGame(game, expires_at=expires_at))

    def edition_for(self, viewer: str | None) -> object:
        """Even a push that shows nothing new would tell that the rival has guessed."""
        if (game := self._state) and game.unseen and arrival.is_veiled(game, viewer):
            return game.status, frozenset(self.online())
        return self.edition

    def views(self) -> Views:
        return Views(self.state, self._store.now(), self.online(), leaders_only=True)

    def view(self, viewer: str | None, knows_word: bool) -> View:
        return view(self.state, viewer, self._store.now(), self.online(), knows_word)


LiveGames = LiveRecords[LiveGame]
