"""Reads the days of a league's members, in as few round trips for 200 of them as for two."""

import asyncio
import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from wordrace.protocol import LeagueView
from wordrace.protocol.league_viewing import league_view
from wordrace.rules import league as rules
from wordrace.rules import puzzle_date
from wordrace.rules.league import Go, Period
from wordrace_server.services.caller import Caller
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.leagues.rosters import Rosters, no_such_league
from wordrace_server.services.results.counting import Results
from wordrace_server.store.commits import Store
from wordrace_server.store.records import DAYS, PLAYER, StoredLeague


@dataclass
class LeagueTables:
    _store: Store
    _rosters: Rosters
    _puzzles: Puzzles
    _results: Results

    async def read(
        self, caller: Caller, typed: str, period: Period, date: datetime.date | None
    ) -> LeagueView:
        (view,) = await self._views(caller, [await self._rosters.find(caller, typed)], period, date)
        if not view.standings:  # its last members had expired
            raise no_such_league()
        return view

    async def own(
        self, caller: Caller, period: Period, date: datetime.date | None
    ) -> list[LeagueView]:
        return await self._views(caller, await self._rosters.of(caller.player.id), period, date)

    async def this_week(self, caller: Caller, stored: StoredLeague) -> LeagueView:
        return (await self._views(caller, [stored], "week", None))[0]

    async def _views(
        self,
        caller: Caller,
        leagues: Sequence[StoredLeague],
        period: Period,
        date: datetime.date | None,
    ) -> list[LeagueView]:
        today = self._puzzles.today().date
        span = rules.span(period, puzzle_date(self._puzzles.number(None, date or today)))
        members = {id for one in leagues for id in one.league.members}
        if caller.id and caller.id in members:
            await self._results.settle(caller.id)
        stored = await self._store.read_each(PLAYER, members)
        players = {id: player.public for id, player in stored.items()}
        goes = {
            id: {n: Go(d.status, len(d.rows), d.on_time, d.practice) for n, d in days.items()}
            async for id, days in DAYS.some_of_each(self._store, players, span.puzzles)
        }
        gone = members - players.keys()
        await self._rosters.keep_up(leagues, gone)
        views = []
        for one in leagues:
            league = rules.forget(one.league, gone)
            views.append(league_view(league, players, goes, span, today, caller.id))
            await asyncio.sleep(0)  # twenty full ones would hold up every guess on this node
        return views
