"""A match as a live record."""

from collections.abc import Collection
from typing import Any

from wordrace.protocol import MatchViews
from wordrace.rules import match as rules
from wordrace.rules.match import Match
from wordrace_server.live.presence import Online
from wordrace_server.live.record import LiveRecord, LiveRecords
from wordrace_server.services.matches.rounds import Rounds
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import StoredMatch


class LiveMatch(LiveRecord[StoredMatch, Match]):
    __slots__ = ("_rounds", "_settings")

    def __init__(
        self, records: LiveRecords[Any], id: str, rounds: Rounds, settings: ServerSettings
    ) -> None:
        super().__init__(records, id)
        self._rounds = rounds
        self._settings = settings

    def state_of(self, stored: StoredMatch) -> Match:
        return stored.match

    def advance(self, state: Match, now: int) -> Match:
        return rules.advance(state, now)

    def players(self, state: Match) -> tuple[str, ...]:
        return tuple([member.id for member in state.staying])

    def is_over(self, state: Match) -> bool:
        return state.over

    def stage(self, state: Match) -> object:
        return state.status, state.round

    def attend(self, state: Match, were: Collection[str], are: Collection[str], now: int) -> Match:
        return rules.attend(state, were, are, now)

    async def follow_up(self, change: Change, before: Match, state: Match) -> Match:
        return await self._rounds.follow_up(change, before, rules.advance(state, change.now))

    def save(
        self, change: Change, stored: StoredMatch | None, state: Match, online: Online
    ) -> None:
        last_round = state.ends_at if state.status == "playing" else state.active_at
        kept_ms = stored.kept_ms if stored else self._settings.game_ms
        if stored and state.round > stored.match.round:
            kept_ms = max(kept_ms, least_kept(state, self._settings))
        self.put(change, StoredMatch(state, kept_ms, last_round + kept_ms, online))

    def views(self) -> MatchViews:
        assert self.value
        return MatchViews(self.state, self._store.now(), set(self.online()), self.value.expires_at)


LiveMatches = LiveRecords[LiveMatch]


def least_kept(match: Match, settings: ServerSettings) -> int:
    """People come back to their results for as long as they come back at all."""
    return settings.player_ms if match.seated_a_person else 0
