"""Who is in which league.

A league's record says who is in it. As with matches, a player's own list of leagues is written
first, and readers check each entry against its league.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from msgspec.structs import replace

from wordrace.protocol import LeagueChanges, NewLeague
from wordrace.refusals import Forbidden, NotFound, Unavailable
from wordrace.rules import league as rules
from wordrace.rules.league import MAX_LEAGUE_NAME, MAX_LEAGUES, League
from wordrace.rules.names import clean_name
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import new_code, read_code
from wordrace_server.services.limits import Limits
from wordrace_server.services.receipts import claim
from wordrace_server.services.turns import Turns
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import JOINING, LEAGUE, LEAGUES_JOINED, PLAYER, StoredLeague

#: An entry that its league does not bear out is dropped only after this long: it may be on its way.
_GRACE_MS = 60_000


class Rosters:
    def __init__(
        self, store: Store, settings: ServerSettings, limits: Limits, words: Dictionaries
    ) -> None:
        self._store = store
        self._limits = limits
        self._kept_ms, self._renewal_ms = settings.player_ms, settings.renewal_ms
        self._words, self._default_dictionary = words, settings.daily_dictionary
        self._player_turns, self._league_turns = Turns(), Turns()

    async def create(self, caller: Caller, request: NewLeague) -> StoredLeague:
        player = caller.player.id
        dictionary = None if request.dictionary == self._default_dictionary else request.dictionary
        if dictionary is not None:
            await self._words.lengths(dictionary)

        async def create(change: Change) -> StoredLeague:
            claimed = await claim(change, caller, player, request)
            if claimed.repeat:
                return await _existing(change, claimed.id)
            league = rules.new_league(claimed.id, request.name, player, dictionary)
            await self._limits.new_league(player)
            await places.enter_async_context(self._entering(player, league.id))
            return self._put(change, league)

        async with self._player_turns.of(player), AsyncExitStack() as places:
            return await self._store.update(create)

    async def find(self, caller: Caller, typed: str) -> StoredLeague:
        await self._limits.before_code(caller.address)
        if (id := read_code(typed)) and (stored := await self._store.read(LEAGUE, id)):
            return stored
        await self._limits.wrong_code(caller.address, no_such_league())

    async def join(self, caller: Caller, typed: str) -> StoredLeague:
        player, id = caller.player.id, (await self.find(caller, typed)).league.id
        async with self._player_turns.of(player), self._entering(player, id):
            return await self._change(id, lambda league: rules.join(league, player))

    async def leave(self, caller: Caller, typed: str) -> StoredLeague:
        player, id = caller.player.id, (await self.find(caller, typed)).league.id
        return await self._change(id, lambda league: rules.leave(league, player))

    async def kick(self, caller: Caller, typed: str, member: str) -> StoredLeague:
        player, id = caller.player.id, (await self.find(caller, typed)).league.id
        return await self._change(id, lambda league: rules.kick(league, player, member))

    async def change(self, caller: Caller, typed: str, asked: LeagueChanges) -> StoredLeague:
        player, id = caller.player.id, (await self.find(caller, typed)).league.id
        return await self._change(
            id, lambda league: rules.change(league, player, asked.name, asked.locked)
        )

    async def lock_name(self, id: str, name: str) -> StoredLeague:
        """The server's `admin` renames a league, which its owner cannot undo."""
        name = clean_name(name, MAX_LEAGUE_NAME)
        return await self._change(id, lambda league: replace(league, name=name, name_locked=True))

    async def unlock_name(self, id: str) -> None:
        await self._change(id, lambda league: replace(league, name_locked=False))

    async def remove(self, id: str) -> None:
        await self._change(id, lambda league: replace(league, members=()))

    async def leave_all(self, player: str) -> None:
        await self._change_each(await self.of(player), lambda league: rules.leave(league, player))

    async def hand_over(self, player: str, heir: str) -> None:
        """The heir takes the player's place in each league, until they are in too many."""
        for id in [one.league.id for one in await self.of(player)]:
            with suppress(Forbidden, NotFound):
                async with self._player_turns.of(heir), self._entering(heir, id):
                    await self._change(id, lambda league: rules.hand_over(league, player, heir))

    async def of(self, player: str) -> list[StoredLeague]:
        """The player's leagues, in the order of joining."""
        added = await LEAGUES_JOINED.scores(self._store, player)
        stored = await self._store.read_each(LEAGUE, added)
        own = {id: one for id, one in stored.items() if player in one.league.members}
        now = self._store.now()
        if stale := [id for id, at in added.items() if id not in own and now - at > _GRACE_MS]:
            await self._store.write(lambda change: LEAGUES_JOINED.remove(change, player, *stale))
        return list(own.values())

    async def keep_up(self, leagues: Iterable[StoredLeague], gone: Collection[str]) -> None:
        """After a reading: put off each one's expiry, at most daily, and drop expired players."""
        due = [
            one
            for one in leagues
            if self._needs_renewing(one) or any(id in gone for id in one.league.members)
        ]
        await self._change_each(due, lambda league: league)

    @asynccontextmanager
    async def _entering(self, player: str, league: str) -> AsyncIterator[None]:
        """Hold one of the player's places while the league, in another slot, takes them in.

        A place is let go only after that, so whoever reads `JOINING` and then the leagues finds it
        in one or the other.
        """
        mark = new_code()

        async def hold(change: Change) -> None:
            # The list expires when its player does.
            _, held = await change.read_each([(PLAYER, player), (JOINING, player)])
            held = {id: one for id, one in (held or {}).items() if change.now - one[1] < _GRACE_MS}
            taken = {id for id, _ in held.values()}
            own = {one.league.id for one in await self.of(player)}
            if league not in own | taken and len(own | taken) >= MAX_LEAGUES:
                raise Forbidden(
                    "You are in {most} leagues, which is the most. Leave one first",
                    reason="too_many_leagues",
                    most=MAX_LEAGUES,
                )
            change.put(JOINING, player, held | {mark: (league, change.now)})
            if league not in own:
                LEAGUES_JOINED.add(change, player, league, change.now)

        async def let_go(change: Change) -> None:
            held = await change.read(JOINING, player) or {}
            change.put(JOINING, player, {id: one for id, one in held.items() if id != mark})

        await self._store.update(hold)
        try:
            yield
        finally:
            with suppress(Unavailable):  # it lapses by itself
                await self._store.update(let_go)

    async def _change_each(
        self, leagues: Iterable[StoredLeague], rule: Callable[[League], League]
    ) -> None:
        async def change(id: str) -> None:
            with suppress(NotFound):
                await self._change(id, rule)

        await asyncio.gather(*(change(one.league.id) for one in leagues))

    async def _change(self, id: str, rule: Callable[[League], League]) -> StoredLeague:
        """Nothing happens when a player expires, so a league finds that out before any rule."""

        async def decide(change: Change) -> StoredLeague:
            stored = await _existing(change, id)
            named = {*stored.league.members, *stored.league.kicked}
            gone = named.difference(await self._store.existing(PLAYER, named))
            league = rule(rules.forget(stored.league, gone))
            if league == stored.league and not self._needs_renewing(stored):
                return stored
            return self._put(change, league)

        # A crowd that joins at once would otherwise undo each other's attempts.
        async with self._league_turns.of(id):
            return await self._store.update(decide)

    def _needs_renewing(self, stored: StoredLeague) -> bool:
        age = self._store.now() + self._kept_ms - stored.expires_at
        return age > self._renewal_ms

    def _put(self, change: Change, league: League) -> StoredLeague:
        stored = StoredLeague(league, change.now + self._kept_ms)
        if league.members:
            change.put(LEAGUE, league.id, stored)
        else:
            change.delete(LEAGUE, league.id)
        return stored


async def _existing(change: Change, id: str) -> StoredLeague:
    if (stored := await change.read(LEAGUE, id)) is None:
        raise no_such_league()
    return stored


def no_such_league() -> NotFound:
    return NotFound("No league has that code. Check it for a slip", reason="no_such_league")
