"""Carries out what a match means for its games. A round shares its match's partition, so one
commit changes both: no round is begun twice, counted twice, or left without its match.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wordrace.refusals import RateLimited, Unavailable
from wordrace.rules.game import Game
from wordrace.rules.match import rounds, timing
from wordrace.rules.match.state import Match
from wordrace_server.live.record import NoSuchRecord
from wordrace_server.services.codes import code_beside
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.games.live_game import LiveGames
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.word_supply import WordSupply
from wordrace_server.store.changes import Change
from wordrace_server.store.records import LATEST, ORIGIN, ROUNDS, SUPPLY


async def mark_latest(change: Change, match: Match) -> None:
    """Have the first match's link lead to this one, for as long as this one lasts."""
    if match.first:
        await change.read(LATEST, match.first)
        change.put(LATEST, match.first, match.id)


@dataclass
class Rounds:
    _games: LiveGames
    _factory: GameFactory
    _words: WordSupply
    _limits: Limits

    async def follow_up(self, change: Change, before: Match, match: Match) -> Match:
        """Steer the round that is being played, or begin one that is due. Never both in one
        commit, so that everybody is shown the table between two rounds.
        """
        if match.status != "playing":
            if match.game and rounds.shows_in_round(before, match):  # it is still on the screens
                with suppress(NoSuchRecord):
                    last = self._games.get(match.game)
                    await last.change_within(change, lambda game: rounds.in_step(game, match))
            return await self._begin(change, match) if timing.is_due(match, change.now) else match
        if not rounds.concerns_round(before, match, change.now):
            return match
        assert match.game
        game = await self._games.get(match.game).change_within(
            change, lambda game: rounds.steer(match, game, change.now)
        )
        return self.count(change, match, game)

    async def catch_up(self, change: Change, match: Match) -> Match:
        """Count a round that has only just ended, so that a command need not wait for its job."""
        if match.status != "playing" or match.game is None:
            return match
        live = self._games.get(match.game)
        await live.refresh()
        return self.count(change, match, live.state)

    def count(self, change: Change, match: Match, game: Game) -> Match:
        match, played = rounds.count(match, game, change.now)
        if played:
            ROUNDS.set(change, match.id, match.round, played)
        return match

    async def _begin(self, change: Change, match: Match) -> Match:
        try:
            address = await self._admit(match)
        except (RateLimited, Unavailable) as refusal:
            self._limits.note(refusal)
            if match.order:
                raise  # the host is told why, and nothing is stored
            return match  # it stays due, so the round begins as soon as it may
        supply = await change.read(SUPPLY, match.id)
        assert supply
        secret, hash = await self._words.draw(change, match, supply)
        match, game = rounds.begin(match, code_beside(match.id), secret, change.now, hash)
        if game:
            await self._factory.add(change, game)
            await mark_latest(change, match)
            bots, boards = all(seat.bot for seat in game.seats), len(game.seats)
            change.after(partial(self._limits.count_game, match.roster.host, address, bots, boards))
        return match

    async def _admit(self, match: Match) -> str:
        """Refuse a round that is over a limit, or give the address that it counts against."""
        origins = await ORIGIN.read_each(self._games.store, [match.id])
        address = origins.get(match.id, match.id)  # after a restore, it is an address of its own
        bots = all(member.bot or member.out for member in match.roster.present)
        await self._limits.before_game(match.roster.host, address, bots)
        return address
