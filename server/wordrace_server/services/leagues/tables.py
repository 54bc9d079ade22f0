"""Reads the days of a league's members, in as few round trips for 200 of them as for two."""

import asyncio
import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordrace.protocol import LeagueView, Namesake
from wordrace.protocol.league_viewing import league_view, namesake
from wordrace.rules import league as rules
from wordrace.rules.days import puzzle_date
from wordrace.rules.league import Go, Period, Span
from wordrace_server.services.caller import Caller
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.leagues.rosters import Rosters, no_such_league
from wordrace_server.services.results.counting import Results
from wordrace_server.services.series import DayId, Series, days_of_each
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PLAYER, StoredDay, StoredLeague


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

    async def namesake(self, caller: Caller, typed: str, name: str) -> Namesake:
        members = (await self._rosters.find(caller, typed)).league.members
        others = await self._store.read_each(PLAYER, [id for id in members if id != caller.id])
        return namesake([player.name for player in others.values()], name)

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
        places = await self._places({one.league.dictionary for one in leagues}, span)
        days = await days_of_each(self._store, players, {id for p in places.values() for id in p})
        gone = members - players.keys()
        await self._rosters.keep_up(leagues, gone)
        views = []
        for one in leagues:
            league = rules.forget(one.league, gone)
            goes = {id: _goes(days[id], places[league.dictionary]) for id in league.members}
            views.append(league_view(league, players, goes, span, today, caller.id))
            await asyncio.sleep(0)  # twenty full ones would hold up every guess on this node
        return views

    async def _places(
        self, dictionaries: set[str | None], span: Span
    ) -> dict[str | None, list[DayId]]:
        """The puzzles that count in each dictionary's leagues. Of two on one day, the first does.

        They do not depend on which dictionary is the default now, so a past table never changes.
        """
        served = await self._puzzles.default_puzzles() if any(dictionaries) else {}
        return {
            name: [id for n in span.puzzles for id in Series(name, served).places(n)]
            if name
            else [DayId(None, n) for n in span.puzzles]
            for name in dictionaries
        }


def _goes(days: Mapping[DayId, StoredDay], places: Sequence[DayId]) -> dict[int, Go]:
    return {
        id.number: Go(day.status, len(day.rows), day.on_time, day.practice)
        for id in reversed(places)
        if (day := days.get(id))
    }
