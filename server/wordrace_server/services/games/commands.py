"""Players' commands: each asks the rules, inside `LiveGame.change`."""

# The annotations of a nested function would be worked out again on every guess.
from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import cast

from wordrace import protocol
from wordrace.protocol import GameCommand
from wordrace.refusals import GameFull, NotFound, NotInGame, NotInWordList, Refusal
from wordrace.rules import Options, arrival, lobby, play, rematches
from wordrace.rules.game import Game
from wordrace_server.live.record import FEW, NoSuchRecord
from wordrace_server.process import metrics
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, draw_secret, read_code
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.games.live_game import LiveGame, LiveGames
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.limits import Limits
from wordrace_server.services.receipts import claim, repeats
from wordrace_server.services.residents import Residents, house_strategy
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.records import PLAYER

_SEATING = protocol.Join, protocol.Rematch


@dataclass
class Games:
    _live: LiveGames
    _factory: GameFactory
    _dictionaries: Dictionaries
    _open_games: OpenGames
    _residents: Residents
    _limits: Limits
    _house_pace_ms: int

    async def create(self, caller: Caller, options: Options) -> LiveGame:
        host = caller.seat
        blueprint = await self._factory.blueprint(options, host.id)

        async def create(change: Change) -> LiveGame:
            # Beside its host, one commit can both create the game and list it as theirs.
            claimed = await claim(change, caller, host.id, options)
            if claimed.repeat:
                return await self.read(caller, claimed.id)
            await self._factory.admit(caller, change)
            return await self._factory.add(change, blueprint.game(claimed.id, host, change.now))

        return await self._live.store.update(create)

    async def find(self, caller: Caller, typed: str) -> LiveGame:
        """The game for a code as typed. Whether it exists shows in `act`."""
        if (id := read_code(typed)) is None:
            await self._limits.wrong_code(caller.address, _unknown())
        return self._live.get(id)

    async def act(
        self,
        caller: Caller,
        live: LiveGame,
        command: GameCommand,
        known: bool = False,
        in_turn: bool = False,
    ) -> LiveGame:
        """Carry out a command, and return the game to answer with.

        `known` says that the caller has already shown that they have this game's code.
        """
        if type(command) in _SEATING and not in_turn:
            async with self._open_games.turns.of(caller.player.id):
                return await self.act(caller, live, command, known, in_turn=True)

        async def decide(game: Game, change: Change) -> Game:
            if not known and caller.id not in game.roster.ids:
                await self._limits.before_code(caller.address)
            if game.unseen:
                game = arrival.see(game, caller.id)
            if type(command) is not protocol.Guess:
                return await self._decide(caller, live, command, game, change)
            if (words := live.words) is None:
                words = live.words = await self._dictionaries.of(game)
            live.crowded = len(game.roster.members) > FEW
            return play.guess(game, caller.player.id, command.word, words, change.now, command.row)

        started = time.perf_counter()
        try:
            if live.crowded and type(command) is protocol.Guess and (known or _is_in(caller, live)):
                game = await live.play(partial(_guess, caller.player.id, command, live))
            else:
                game = await live.change(decide)
        except NoSuchRecord:
            await self._limits.wrong_code(caller.address, _unknown())
        except Refusal as refusal:
            if type(refusal) is NotInWordList and live.state.is_from_a_list and live.words:
                word = live.words.fold(cast(protocol.Guess, command).word)
                await self.amend(
                    [live.id], partial(play.note_refused, player=caller.player.id, word=word)
                )
            if live.value and caller.id in live.state.unseen:
                await self.received(caller.id, live.id)  # the refusal has undone that
            raise
        finally:
            metrics.COMMAND_SECONDS.observe(time.perf_counter() - started)
        if not known:
            self._live.keep(live)
        if type(command) is protocol.Rematch and game.rematch:
            return await self._enter_rematch(caller, game.rematch)
        return live

    async def read(self, caller: Caller, typed: str) -> LiveGame:
        return await self.act(caller, await self.find(caller, typed), protocol.Watch(typed))

    async def amend(self, games: Iterable[str], rule: Callable[[Game], Game]) -> None:
        """Apply a rule that is nobody's move to each of these games that still exists."""

        async def decide(game: Game, change: Change) -> Game:
            return rule(game)

        for id in games:
            with suppress(NoSuchRecord):
                await self._live.get(id).change(decide)

    async def received(self, player: str | None, game: str) -> None:
        """A quick match has reached this player."""
        await self.amend([game], lambda game: arrival.see(game, player))

    async def resign_all(self, player: str, games: list[str]) -> None:
        async def decide(game: Game, change: Change) -> Game:
            return play.resign(game, player, change.now)

        for id in games:
            with suppress(NoSuchRecord, NotInGame):  # a host without a seat has nothing to give up
                await self._live.get(id).change(decide)

    async def _decide(
        self, caller: Caller, live: LiveGame, command: GameCommand, game: Game, change: Change
    ) -> Game:
        if caller.id and caller.id == game.roster.stands_in_for and not game.settings.host_plays:
            game = await self._join(caller, game, change)  # without a seat, only this shows them
        if type(command) is protocol.Watch:
            return game
        player, now = caller.player.id, change.now
        match command:
            case protocol.Join():
                return await self._join(caller, game, change)
            case protocol.Ready():
                if player in game.roster.away and game.status == "lobby":
                    game = await self._join(caller, game, change)
                return lobby.ready(game, player, now)
            case protocol.Start():
                return lobby.start(game, player, now)
            case protocol.Resign():
                return play.resign(game, player, now)
            case protocol.Kick():
                game = lobby.kick(game, player, command.player, now)
                await self._open_games.note_removed(change, game)
                return game
            case protocol.Readmit():
                return lobby.readmit(game, player, command.player, now)
            case protocol.AddBot():
                if await repeats(change, caller, live, protocol.NewBot(command.bot)):
                    return game
                return await self._add_bot(caller, command.bot, game, change)
            case protocol.Rematch():
                return await self._rematch(caller, live, game, change)
        raise AssertionError(command)

    async def _join(self, caller: Caller, game: Game, change: Change) -> Game:
        joined, player = lobby.join(game, caller.seat, change.now), caller.player.id
        if player not in game.roster.ids:
            await self._open_games.check_room_for_one_more(player)
            await self._open_games.add(change, [player], game.id)
            self._count_board(caller, change)
        return joined

    async def _add_bot(self, caller: Caller, id: str, game: Game, change: Change) -> Game:
        player, now = caller.player.id, change.now
        self._count_board(caller, change)
        if strategy := house_strategy(id):
            return lobby.add_house_bot(game, player, strategy, self._house_pace_ms, now)
        seated = lobby.add_resident(game, player, bot := await self._residents.member(id), now)
        if seated is not game:
            await self._residents.engage(change, bot, game.id)
            await self._open_games.add(change, [id], game.id)
        return seated

    def _count_board(self, caller: Caller, change: Change) -> None:
        """One more seat counts against an address, but is never refused for that."""
        change.after(partial(self._limits.count_game, None, caller.address, caller.player.bot))

    async def _enter_rematch(self, caller: Caller, id: str) -> LiveGame:
        """Asking for a rematch takes a seat in it, if there is one, unless one has left it."""

        async def decide(game: Game, change: Change) -> Game:
            if game.status == "lobby" and caller.id not in (*game.departed, *game.roster.barred):
                with suppress(GameFull):
                    return await self._join(caller, game, change)
            return game

        live = self._live.get(id)
        try:
            await live.change(decide)
        except NoSuchRecord:
            raise _unknown() from None
        return live

    async def _rematch(self, caller: Caller, live: LiveGame, game: Game, change: Change) -> Game:
        """The next game lies beside this one, so it exists from the moment that it is named."""
        player = caller.player.id
        rematches.check_rematch(game, player)
        if game.rematch:
            return game
        await self._factory.admit(caller, change, len(game.seats))
        secret = draw_secret(await self._dictionaries.of(game), avoid=game.secret.answer)
        players = await self._live.store.read_each(PLAYER, game.roster.named)
        names = {id: stored.name for id, stored in players.items()}
        id = code_beside(game.id)
        engaged = await self._residents.carry_on(change, game.seats, id, game.id)
        game, following = rematches.rematch(game, player, id, secret, change.now, names, engaged)
        assert following
        # Whoever is still looking at this game has gone if they never come to the next.
        following = lobby.attend(following, live.online, (), change.now)
        await self._factory.add(change, rematches.wait_for(following, game, change.now))
        return game


def _is_in(caller: Caller, live: LiveGame) -> bool:
    return live.value is not None and caller.id in live.state.roster.ids


def _guess(player: str, command: protocol.Guess, live: LiveGame, game: Game, now: int) -> Game:
    assert live.words is not None
    return play.guess(game, player, command.word, live.words, now, command.row)


def _unknown() -> NotFound:
    return NotFound(
        "No game has that code. Check it for a slip",
        reason="no_such_game",
    )
