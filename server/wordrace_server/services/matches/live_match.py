"""A match as a live record."""

from collections.abc import Collection
from functools import partial
from operator import attrgetter
from typing import Any

from wordrace.protocol import MatchView
from wordrace.protocol.match_viewing import MatchViews
from wordrace.rules.match import timing
from wordrace.rules.match.state import Match
from wordrace_server.live.audience import Online
from wordrace_server.live.record import LiveRecord
from wordrace_server.live.records import LiveRecords
from wordrace_server.services.matches.rounds import Rounds
from wordrace_server.services.matches.word_supply import WordSupply
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import StoredMatch


class LiveMatch(LiveRecord[StoredMatch, Match]):
    __slots__ = ("_rounds", "_settings", "_words")

    state_of = attrgetter("match")
    advance = staticmethod(timing.advance)
    attend = staticmethod(timing.attend)

    def __init__(
        self,
        records: LiveRecords[Any],
        id: str,
        rounds: Rounds,
        words: WordSupply,
        settings: ServerSettings,
    ) -> None:
        super().__init__(records, id)
        self._rounds = rounds
        self._words = words
        self._settings = settings

    async def follow_up(self, change: Change, before: Match, state: Match) -> Match:
        return await self._rounds.follow_up(change, before, timing.advance(state, change.now))

    def save(
        self, change: Change, stored: StoredMatch | None, state: Match, online: Online
    ) -> None:
        last_round = state.ends_at if state.status == "playing" else state.active_at
        kept_ms = stored.kept_ms if stored else self._settings.game_ms
        if stored and state.round > stored.match.round:
            kept_ms = max(kept_ms, least_kept(state, self._settings))
        if state.list_owner:
            until = change.now if state.over else last_round + kept_ms
            change.after(partial(self._words.keep_lists, state, until))
        self.put(change, StoredMatch(state, kept_ms, last_round + kept_ms, online))

    def views(self, state: Match, now: int, online: Collection[str]) -> MatchViews:
        assert self.value
        return MatchViews(state, now, online, self.value.expires_at)

    def view(self, viewer: str | None) -> MatchView:
        return self.views(self.state, self._store.now(), self.online).of(viewer)


LiveMatches = LiveRecords[LiveMatch]


def least_kept(match: Match, settings: ServerSettings) -> int:
    """People come back to their results for as long as they come back at all."""
    return settings.player_ms if match.seated_a_person else 0
