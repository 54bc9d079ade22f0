"""A game as a live record."""

from collections.abc import Awaitable, Callable
from functools import partial
from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import View, view
from wordrace.protocol.viewing import BIG_RACE, Views
from wordrace.rules import arrival, lobby, rematches
from wordrace.rules.game import Game
from wordrace.rules.match.rounds import in_step
from wordrace.rules.timing import due_at
from wordrace.words import Dictionary
from wordrace_server.live.audience import Online
from wordrace_server.live.batch import Batch, Move
from wordrace_server.live.jobs import Jobs
from wordrace_server.live.record import LiveRecord, NoSuchRecord
from wordrace_server.live.records import LiveRecords
from wordrace_server.process import metrics
from wordrace_server.services.games import attempts
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import MATCH, ApplyResult, StoredGame

_rows = attrgetter("rows")


class LiveGame(LiveRecord[StoredGame, Game]):
    __slots__ = ("_batch", "_dictionaries", "_games", "_jobs", "_settings", "crowded", "words")

    state_of = attrgetter("game")
    advance = staticmethod(rules.advance)
    attend = staticmethod(lobby.attend)
    views = staticmethod(partial(Views, leaders_only=True))

    def __init__(
        self,
        games: "LiveGames",
        id: str,
        jobs: Jobs,
        dictionaries: Dictionaries,
        settings: ServerSettings,
    ) -> None:
        super().__init__(games, id)
        self._games = games
        self._jobs = jobs
        self._dictionaries = dictionaries
        self._settings = settings
        #: Its dictionary, once a guess has needed it.
        self.words: Dictionary | None = None
        #: Whether its guesses go through `play`. That pays only where many may come at once.
        self.crowded = False
        self._batch: Batch[Game] | None = None

    def play(self, move: Move[Game]) -> Awaitable[Game]:
        """As `change`, in one commit with whichever other moves are waiting."""
        self._batch = self._batch or Batch(self._games.background)
        return self._batch.play(move, self.change)

    async def follow_up(self, change: Change, before: Game, state: Game) -> Game:
        """A game and its rematch are in one partition, and each keeps the other up to date."""
        if state.match and before.over:
            stored = await self._store.read(MATCH, state.match)
            return in_step(state, stored.match) if stored else state
        if state.word_count and state.over and not before.over:
            await attempts.note_try(change, state)
        if before.rematch and not before.over:
            await self._amend(change, before.rematch, rematches.wait_for, state)
        if state.previous is None or state is before:
            return state
        previous = await self._amend(change, state.previous, rematches.follow, state)
        if state.status == "lobby":
            return state
        return replace(rematches.carry_score(state, previous) if previous else state, previous=None)

    async def _amend(
        self, change: Change, id: str, rule: Callable[[Game, Game, int], Game], by: Game
    ) -> Game | None:
        try:
            return await self._games.get(id).change_within(
                change, lambda game: rule(game, by, change.now)
            )
        except NoSuchRecord:
            return None

    def save(self, change: Change, stored: StoredGame, state: Game, online: Online) -> None:
        expires_at = stored.expires_at
        if state.status != stored.game.status and state.over:
            expires_at = change.now + self._settings.game_ms
            self._jobs.add(change, state.id, ApplyResult(state))
            attempts.note_end(change, state)
            change.after(metrics.GAMES_ENDED.labels(state.status).inc)
        if state.last_ms != stored.game.last_ms:
            rows = sum(map(len, map(_rows, state.roster.members)))
            before = sum(map(len, map(_rows, stored.game.roster.members)))
            change.afterwards.append(partial(metrics.GUESSES.inc, rows - before))
        if state.list_owner:
            self._keep_list(change, state)
        self.put(change, StoredGame(state, online, expires_at))

    def create(self, change: Change, game: Game) -> None:
        expires_at = change.now + self._settings.game_ms if game.over else None
        if game.list_owner:
            self._keep_list(change, game)
        self.put(change, StoredGame(game, expires_at=expires_at))

    def _keep_list(self, change: Change, game: Game) -> None:
        """Until the game would expire, if nobody touched it again."""
        until = max(change.now, due_at(game) or 0) + self._settings.game_ms
        change.after(partial(self._dictionaries.lend, game.dictionary_hash, game.list_owner, until))

    def edition_for(self, viewer: str | None) -> object:
        """Even a push that shows nothing new would tell a veiled player that the rival has guessed.

        In a big race, most guesses are on boards that are not listed.
        """
        if (game := self._state) and game.unseen and arrival.is_veiled(game, viewer):
            return game.status, frozenset(self.online)
        if game and game.status == "playing" and len(game.roster.members) > BIG_RACE:
            return cast(Views, self.shared_views()).gist(viewer)
        return self.edition

    def view(self, viewer: str | None, knows_word: bool) -> View:
        return view(self.state, viewer, self._store.now(), self.online, knows_word)


LiveGames = LiveRecords[LiveGame]
