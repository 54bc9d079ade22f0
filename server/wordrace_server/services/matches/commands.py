"""Commands about a match: each asks the rules, inside `LiveMatch.change`."""

from contextlib import suppress
from dataclasses import dataclass

from wordrace import protocol
from wordrace.protocol import MatchChanges, MatchCommand, NewMatch
from wordrace.refusals import NotFound
from wordrace.rules.game import Game
from wordrace.rules.match import entry, hosting
from wordrace.rules.match.state import Match
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, read_code
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.live_match import LiveMatch, LiveMatches
from wordrace_server.services.matches.memberships import Memberships
from wordrace_server.services.matches.rounds import Rounds
from wordrace_server.services.matches.setting_up import Setup
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.records import ORIGIN, SUPPLY, StoredSupply


@dataclass
class Matches:
    _live: LiveMatches
    _rounds: Rounds
    _setup: Setup
    _memberships: Memberships
    _limits: Limits
    _settings: ServerSettings

    async def create(self, caller: Caller, asked: NewMatch) -> LiveMatch:
        host = caller.seat
        self._limits.require_memory()
        await self._limits.new_match(host.id)
        fields, supply = await self._setup.fields(asked, host.id, None, StoredSupply())

        async def create(change: Change) -> LiveMatch:
            id = code_beside(host.id)
            live, away_ms = self._live.get(id), self._settings.away_ms
            match = hosting.new_match(id, host=host, now=change.now, wait=away_ms, **fields)
            live.save(change, None, match, {})
            change.put(SUPPLY, id, supply)
            ORIGIN.set(change, id, caller.address)
            await self._memberships.add(change, host.id, id)
            return live

        return await self._live.store.update(create)

    async def find(self, caller: Caller, typed: str) -> LiveMatch:
        """The match for a code as typed. Whether it exists shows in `act`."""
        if (id := read_code(typed)) is None:
            await self._limits.wrong_code(caller.address, _unknown())
        return self._live.get(id)

    async def act(
        self, caller: Caller, live: LiveMatch, command: MatchCommand, known: bool = False
    ) -> LiveMatch:
        """Carry out a command. `known`: the caller has already shown that they have the code."""

        async def decide(match: Match, change: Change) -> Match:
            if not known and not match.roster.includes(caller.id):
                await self._limits.before_code(caller.address)
            return await self._decide(
                caller, command, await self._rounds.catch_up(change, match), change
            )

        try:
            await live.change(decide)
        except NoSuchRecord:
            await self._limits.wrong_code(caller.address, _unknown())
        self._live.keep(live)
        return live

    async def read(self, caller: Caller, typed: str) -> LiveMatch:
        return await self.act(caller, await self.find(caller, typed), protocol.WatchMatch(typed))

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
        if type(command) is protocol.WatchMatch:
            return match
        player, now = caller.player.id, change.now
        match command:
            case protocol.JoinMatch():
                joined = entry.join(match, caller.seat, now)
                if not match.roster.includes(player):
                    await self._memberships.add(change, player, match.id)
                return joined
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
            case protocol.AddMatchBot():
                return entry.add_house_bot(match, player, command.bot, self._settings.house_pace_ms)
            case protocol.ChangeMatch():
                return await self._change(caller, command.changes, match, change)
        raise AssertionError(command)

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
            change.put(SUPPLY, match.id, supply)
        return hosting.change(match, caller.seat, **fields)


def _unknown() -> NotFound:
    return NotFound("No match has that code. Check it for a slip", reason="no_such_match")
