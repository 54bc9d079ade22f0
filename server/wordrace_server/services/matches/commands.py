"""Commands about a match: each asks the rules, inside `LiveMatch.change`."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace import protocol
from wordrace.protocol import MatchChanges, MatchCommand, NewMatch
from wordrace.refusals import AlreadyStarted, Forbidden, GameFull, NotFound
from wordrace.rules.game import Game
from wordrace.rules.match import again, entry, hosting, teams
from wordrace.rules.match.state import Match
from wordrace.rules.roster import Member
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, read_code
from wordrace_server.services.games.names import name_for_here
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.live_match import LiveMatch, LiveMatches
from wordrace_server.services.matches.memberships import Memberships
from wordrace_server.services.matches.rounds import Rounds, mark_latest
from wordrace_server.services.matches.setting_up import Setup
from wordrace_server.services.receipts import claim, repeats
from wordrace_server.services.residents import Residents, house_strategy
from wordrace_server.services.words.entries import as_entries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import LATEST, ORIGIN, PLAYER, SUPPLY, StoredMatch, StoredSupply


@dataclass
class Matches:
    _live: LiveMatches
    _rounds: Rounds
    _setup: Setup
    _memberships: Memberships
    _residents: Residents
    _limits: Limits
    _settings: ServerSettings

    async def create(self, caller: Caller, asked: NewMatch) -> LiveMatch:
        host = caller.seat

        async def create(change: Change) -> LiveMatch:
            claimed = await claim(change, caller, host.id, asked)
            if claimed.repeat:
                return await self.read(caller, claimed.id)
            self._limits.require_memory()
            await self._limits.new_match(host.id)
            fields, supply = await self._setup.fields(asked, host.id, None, StoredSupply())
            id, away_ms = claimed.id, self._settings.away_ms
            match = hosting.new_match(id, host=host, now=change.now, wait=away_ms, **fields)
            return await self._add(caller, change, match, supply)

        return await self._live.store.update(create)

    async def find(self, caller: Caller, typed: str) -> LiveMatch:
        """The match for a code as typed. Whether it exists shows in `act`."""
        if (id := read_code(typed)) is None:
            await self._limits.wrong_code(caller.address, _unknown())
        return self._live.get(id)

    async def act(
        self, caller: Caller, live: LiveMatch, command: MatchCommand, known: bool = False
    ) -> LiveMatch:
        """Carry out a command, and return the match to answer with.

        `known` says that the caller has already shown that they have this match's code.
        """

        async def decide(match: Match, change: Change) -> Match:
            if not known and not match.roster.includes(caller.id):
                await self._limits.before_code(caller.address)
            match = await self._rounds.catch_up(change, match)
            if type(command) is protocol.PlayAgain:
                return await self._again(caller, live, match, change)
            return await self._decide(caller, command, match, change)

        try:
            await live.change(decide)
        except NoSuchRecord:
            await self._limits.wrong_code(caller.address, _unknown())
        self._live.keep(live)
        if type(command) is protocol.PlayAgain:
            return await self._follow(caller, live.state)
        return live

    async def read(self, caller: Caller, typed: str) -> LiveMatch:
        return await self.act(caller, await self.find(caller, typed), protocol.WatchMatch(typed))

    async def words(self, caller: Caller, typed: str) -> protocol.MatchWords:
        supply = await self._live.store.read(SUPPLY, (await self.read(caller, typed)).id)
        if supply is None or not supply.own or supply.by != caller.player.id:
            raise Forbidden(
                "Only whoever gave a match its words can see them", reason="not_your_words"
            )
        to_come = [word.spelt for word in supply.own if word.tiles not in supply.used]
        return protocol.MatchWords(to_come, as_entries(supply.own))

    async def count(self, game: Game) -> None:
        """Add a finished round to its match, unless that has been done."""

        async def decide(match: Match, change: Change) -> Match:
            return self._rounds.count(change, match, game)

        if game.match:
            with suppress(NoSuchRecord):
                await self._live.get(game.match).change(decide)

    async def _decide(
        self, caller: Caller, command: MatchCommand, match: Match, change: Change
    ) -> Match:
        watching = type(command) is protocol.WatchMatch
        # A host who has missed the start of a knockout can come back only to watch.
        if caller.id == match.roster.stands_in_for and (match.knocking_out or not watching):
            match = match.with_roster(match.roster.restored())
        if watching:
            return match
        player, now = caller.player.id, change.now
        match command:
            case protocol.JoinMatch():
                return await self._join(caller, command.name, match, change)
            case protocol.LeaveMatch():
                return entry.leave(match, player)
            case protocol.ReadyForRound():
                return entry.ready(match, player, command.round, now, command.ready)
            case protocol.NextRound():
                return hosting.next_round(match, player, command.round, now)
            case protocol.EndRound():
                return hosting.end_round(match, player, command.round)
            case protocol.EndMatch():
                return hosting.end(match, player)
            case protocol.KickFromMatch():
                return entry.kick(match, player, command.player)
            case protocol.ReadmitToMatch():
                return entry.readmit(match, player, command.player)
            case protocol.RenameInMatch():
                renamed = hosting.rename_member(match, player, command.player, command.name)
                name_for_here(await self._live.store.read(PLAYER, command.player), command.name)
                return renamed
            case protocol.HandOver():
                return hosting.hand_over(match, player, command.player)
            case protocol.PickTeam():
                return teams.pick(match, player, command.team, command.player)
            case protocol.AddMatchBot():
                bot = protocol.NewBot(command.bot)
                if await repeats(change, caller, self._live.get(match.id), bot):
                    return match
                return await self._add_bot(player, command.bot, match, change)
            case protocol.ChangeMatch():
                return await self._change(caller, command.changes, match, change)
        raise AssertionError(command)

    async def _add(
        self,
        caller: Caller,
        change: Change,
        match: Match,
        supply: StoredSupply,
        previous: StoredMatch | None = None,
    ) -> LiveMatch:
        """It is kept for as long as the `previous` match is, whose link leads to it."""
        await self._limits.keep_words(caller, change, supply.own)
        live = self._live.get(match.id)
        live.save(change, previous, match, {})
        change.put(SUPPLY, match.id, supply)
        ORIGIN.set(change, match.id, caller.address)
        await mark_latest(change, match)
        await asyncio.gather(
            *(self._memberships.add(change, player, match.id) for player in match.roster.named)
        )
        return live

    async def _join(self, caller: Caller, name: str | None, match: Match, change: Change) -> Match:
        seat: Member = caller.seat
        if name is not None:
            seat = replace(seat, name=name_for_here(caller.player, name), named_by="self")
        if match.previous and not match.roster.find(seat.id):
            with suppress(NoSuchRecord):
                follows = partial(again.followed_by, player=seat.id)
                before = await self._live.get(match.previous).change_within(change, follows)
                seat = again.as_named_in(before, seat)
        joined = entry.join(match, seat, change.now)
        if not match.roster.includes(seat.id):
            await self._memberships.add(change, seat.id, match.id)
        return joined

    async def _add_bot(self, player: str, id: str, match: Match, change: Change) -> Match:
        if strategy := house_strategy(id):
            return entry.add_house_bot(match, player, strategy, self._settings.house_pace_ms)
        bot = await self._residents.member(id)
        if (seated := entry.add_resident(match, player, bot, change.now)) is not match:
            await self._residents.engage(change, bot, match.id)
            await self._memberships.add(change, id, match.id)
        return seated

    async def _again(self, caller: Caller, live: LiveMatch, match: Match, change: Change) -> Match:
        """The next match lies beside this one, so it exists from the moment that it is named."""
        player, host = caller.player.id, match.roster.real_host
        again.check_again(match, player)
        if match.again:
            return match
        self._limits.require_memory()
        if not change.is_retry:
            await self._limits.new_match(player)
        stored = await self._live.store.read(PLAYER, host) if host else None
        host = stored.id if stored and not stored.deleted_at else player
        id = code_beside(match.id)
        engaged = await self._residents.carry_on(change, match.roster.members, id, match.id)
        following = again.next_match(match, id, player, host, live.online, change.now, engaged)
        supply = await change.read(SUPPLY, match.id)
        assert supply
        supply = await self._setup.once_more(following, supply)
        await self._add(caller, change, following, supply, live.value)
        return replace(match, again=following.id)

    async def _follow(self, caller: Caller, match: Match) -> LiveMatch:
        """Enter the next match if it lets the caller in. One that was cancelled is passed over."""
        assert match.again
        live = await self.read(caller, match.again)
        if live.state.status == "cancelled":
            latest = await self._live.store.read(LATEST, match.first or match.id)
            live = await self.read(caller, latest or live.id)
            if live.over:
                return await self.act(caller, live, protocol.PlayAgain(live.id), known=True)
        with suppress(AlreadyStarted, Forbidden, GameFull):
            await self.act(caller, live, protocol.JoinMatch(live.id), known=True)
        return live

    async def _change(
        self, caller: Caller, asked: MatchChanges, match: Match, change: Change
    ) -> Match:
        match.require_host(caller.player.id)
        before = await change.read(SUPPLY, match.id)
        assert before
        fields, supply = await self._setup.fields(asked, caller.player.id, match, before)
        if supply != before:
            match.require_open()
            match.require_pause()
            await self._limits.keep_words(caller, change, supply.own, before.own)
            change.put(SUPPLY, match.id, supply)
        return hosting.change(match, caller.seat, **fields)


def _unknown() -> NotFound:
    return NotFound("No match has that code. Check it for a slip", reason="no_such_match")
