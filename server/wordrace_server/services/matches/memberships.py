"""The matches that each player hosts or is in.

As with a player's games, an entry is written before the match is, and readers check it there.
"""

from collections.abc import Callable
from contextlib import suppress

from wordrace.protocol import MatchView
from wordrace.protocol.match_viewing import MatchViews
from wordrace.rules.match import entry
from wordrace.rules.match.state import Match
from wordrace.rules.names import Renamer
from wordrace_server.live.audience import everywhere
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.matches.live_match import LiveMatches
from wordrace_server.store.changes import Change
from wordrace_server.store.records import JOINED, MATCH, StoredMatch

#: An entry that its match does not bear out is dropped only after this long: it may be on its way.
_GRACE_MS = 60_000
_LISTED = 50


class Memberships:
    def __init__(self, live: LiveMatches) -> None:
        self._live = live
        self._store = live.store

    async def add(self, change: Change, player: str, match: str) -> None:
        await self._store.write(lambda first: JOINED.add(first, player, match, change.now))

    async def views(self, player: str) -> list[MatchView]:
        """Unfinished ones first, and then those played most lately."""
        stored = [one for one in await self._stored(player) if _is_in(one.match, player)]
        stored.sort(key=lambda one: (one.match.over, -one.match.active_at))
        now, heartbeat = self._store.now(), self._live.heartbeat
        return [
            MatchViews(one.match, now, everywhere(one.online, heartbeat), one.expires_at).of(player)
            for one in stored[:_LISTED]
        ]

    async def rename(self, player: str, name: str, by: Renamer) -> None:
        await self._in_each(player, lambda match: entry.rename(match, player, name, by))

    async def leave_all(self, player: str, name: str) -> None:
        """Their results stay, under `name`."""
        await self._in_each(
            player, lambda match: entry.leave(entry.rename(match, player, name), player)
        )

    async def _in_each(self, player: str, rule: Callable[[Match], Match]) -> None:
        async def decide(match: Match, change: Change) -> Match:
            return rule(match)

        for stored in await self._stored(player):
            with suppress(NoSuchRecord):
                await self._live.get(stored.match.id).change(decide)

    async def _stored(self, player: str) -> list[StoredMatch]:
        """Those that name the player, even if only in the results."""
        added = await JOINED.scores(self._store, player)
        stored = await self._store.read_each(MATCH, added)
        named = {id: one for id, one in stored.items() if player in one.match.roster.named}
        now = self._store.now()
        if stale := [id for id, at in added.items() if id not in named and now - at > _GRACE_MS]:
            await self._store.write(lambda change: JOINED.remove(change, player, *stale))
        return list(named.values())


def _is_in(match: Match, player: str) -> bool:
    return match.roster.includes(player) or player == match.roster.stands_in_for
