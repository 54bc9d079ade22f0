"""An older player takes the place of one that was made for the same person, on another device."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace.rules import Seat
from wordrace.rules.roster import Roster
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside
from wordrace_server.services.daily.dailies import Dailies
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.leagues.rosters import Rosters
from wordrace_server.services.players.deletion import Deletion
from wordrace_server.services.results.counting import Results
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.results.statistics import with_board
from wordrace_server.services.series import all_days, write_day
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    FILES,
    GAME,
    JOINED,
    LISTS,
    MADE,
    PLAYER,
    SUPPLY,
    TAKEN,
    TALLY,
    StoredDay,
    Tally,
)


@dataclass
class Succession:
    _store: Store
    _deletion: Deletion
    _dailies: Dailies
    _factory: GameFactory
    _results: Results
    _leaderboards: Leaderboards
    _rosters: Rosters

    async def is_a_gain(self, fresh: str, older: str) -> bool:
        """Whether the fresh player has played no more, and has no words or homework to lose."""
        for kind in (LISTS, FILES, MADE, TAKEN):
            if await self._store.existing(kind, [fresh]):
                return False
        supplies = await self._store.read_each(SUPPLY, await JOINED.scores(self._store, fresh))
        if any(supply.own and supply.by == fresh for supply in supplies.values()):
            return False
        for id in (older, fresh):
            await self._results.settle(id)
        tallies = await self._store.read_each(TALLY, [older, fresh])
        return tallies.get(older, Tally()).played >= tallies.get(fresh, Tally()).played

    async def hand_over(self, fresh: str, older: str) -> None:
        """The older player gets the dailies and the leagues. It is safe to repeat."""
        await self._deletion.begin(fresh)
        if stored := await self._store.read(PLAYER, older):
            heir = Caller("", stored).seat
            await self._results.settle(fresh)
            await self._store.update(partial(self._inherit_dailies, fresh, heir))
            await self._rosters.hand_over(fresh, older)
        await self._deletion.finish(fresh)

    async def _inherit_dailies(self, fresh: str, heir: Seat, change: Change) -> None:
        """Each that the heir has not begun, as it stands, so that none is lost or tried twice."""
        _, tally = await change.read_each([(PLAYER, heir.id), (TALLY, heir.id)])
        tally, days = tally or Tally(), await all_days(self._store, fresh)
        for id in days.keys() - (await all_days(self._store, heir.id)).keys():
            was, day = days[id], replace(days[id], game=code_beside(heir.id))
            stored = await self._store.read(GAME, was.game) if was.game else None
            if day.status != "playing":
                if not (day.practice or day.unplayed):
                    tally = with_board(tally, day.status, len(day.rows), 1)
                if day.on_time and not day.practice:
                    seat = (await self._dailies.revived(heir, id, day)).seat(heir.id)
                    change.after(partial(self._leaderboards.post_daily, id, seat))
            elif stored and not stored.game.over:
                seat = replace(stored.game.seat(fresh), id=heir.id, name=heir.name)
                game = replace(stored.game, id=day.game, roster=Roster(heir.id, (seat,)))
                await self._factory.add(change, game)
            else:
                day = StoredDay(practice=True)
            write_day(change, heir.id, id, day)
        change.put(TALLY, heir.id, tally)
