"""Players' commands: each asks the rules, inside `Room.change`."""

import asyncio
import time

from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import GameCommand
from wordrace.rules import Game, Options, Secret, Settings
from wordrace.words import Dictionary
from wordrace_server.process import metrics
from wordrace_server.services.codes import code_beside, draw_secret, new_secret, read_code
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.games.live_game import NoSuchGame, Room, Rooms
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.documents import ABSENT
from wordrace_server.store.records import GAME, StoredGame
from wordrace_server.store.schedule import add_game, set_due


class Games:
    def __init__(
        self, context: Context, rooms: Rooms, dictionaries: Dictionaries, open_games: OpenGames
    ) -> None:
        self._context = context
        self._rooms = rooms
        self._dictionaries = dictionaries
        self._open_games = open_games

    async def prepare(self, options: Options) -> tuple[Settings, Dictionary, Secret]:
        """Check the settings of a game with a word of its own, and draw or check that word."""
        settings = rules.resolve(options)
        dictionary = await self._dictionaries.current(settings.dictionary, options.length)
        settings = replace(settings, length=dictionary.length)
        if options.word is None:
            return settings, dictionary, draw_secret(dictionary)
        word = rules.normalize(options.word)
        rules.check_word(word, dictionary.length, dictionary)
        return settings, dictionary, new_secret(word, chosen=True)

    async def admit(self, player: str) -> None:
        """Refuse a new game to a player with too many, and to everybody when Redis is near full."""
        self._context.limits.require_memory()
        await self._open_games.check_room_for_one_more(player)

    async def create(self, caller: Caller, options: Options) -> Room:
        host = caller.seat
        settings, dictionary, secret = await self.prepare(options)
        await self.admit(host.id)
        async for commit in Attempts():
            # Beside its host, one commit can both create the game and list it as theirs.
            room = self._rooms.get(code_beside(host.id))
            now = self._context.now()
            game = rules.new_game(room.id, settings, secret, host, now, dictionary.hash)
            self._open_games.add_to(commit, host.id, game.id)
            set_due(commit, self._context.keys, GAME.name, game.id, rules.due_at(game))
            if await room.commit(commit, ABSENT, StoredGame(game), None):
                break
        metrics.GAMES_CREATED.labels(settings.mode).inc()
        self._rooms.keep(room)
        return room

    async def find(self, caller: Caller, typed: str) -> Room:
        """The room for a code as typed. Whether the game exists shows in `act`."""
        if (id := read_code(typed)) is None:
            await self._context.limits.unknown(caller.address, "game")
        return self._rooms.get(id)

    async def act(
        self, caller: Caller, room: Room, command: GameCommand, known: bool = False
    ) -> Room:
        """Carry out a command, and return the room to answer with.

        `known` says that the caller has already shown that they have this game's code.
        """

        async def decide(game: Game, now: int, commit: Commit) -> Game:
            if not known and caller.id not in game.members:
                await self._context.limits.before_code(caller.address)
            if type(command) is not protocol.Guess:
                return await self._decide(caller, command, game, now, commit)
            words = await self._dictionaries.of(game)
            return rules.guess(game, caller.player.id, command.word, words, now, command.row)

        started = time.perf_counter()
        try:
            game = await room.change(decide)
        except NoSuchGame:
            await self._context.limits.unknown(caller.address, "game")
        finally:
            metrics.COMMAND_SECONDS.observe(time.perf_counter() - started)
        if not known:
            self._rooms.keep(room)
        if type(command) is protocol.Rematch and game.rematch:
            return await self.read(caller, game.rematch)
        return room

    async def read(self, caller: Caller, typed: str) -> Room:
        return await self.act(caller, await self.find(caller, typed), protocol.Watch(typed))

    async def _decide(
        self, caller: Caller, command: GameCommand, game: Game, now: int, commit: Commit
    ) -> Game:
        match command:
            case protocol.Join():
                joined = rules.join(game, caller.seat, now)
                if joined is not game:
                    await self._open_games.check_room_for_one_more(caller.player.id)
                    await self._open_games.add(caller.player.id, game.id)
                return joined
            case protocol.Ready():
                return rules.ready(game, caller.player.id, now)
            case protocol.Start():
                return rules.start(game, caller.player.id, now)
            case protocol.Resign():
                return rules.resign(game, caller.player.id, now)
            case protocol.Kick():
                return rules.kick(game, caller.player.id, command.player, now)
            case protocol.AddBot():
                pace = int(self._context.settings.house_pace * 1000)
                return rules.add_house_bot(game, caller.player.id, command.bot, pace, now)
            case protocol.Rematch():
                return await self._rematch(caller.player.id, game, now, commit)
        return game

    async def _rematch(self, player: str, game: Game, now: int, commit: Commit) -> Game:
        """The next game lies beside this one, so it exists from the moment that it is named."""
        rules.check_rematch(game, player)
        if game.rematch:
            return game
        await self.admit(player)
        secret = draw_secret(await self._dictionaries.of(game), avoid=game.secret.answer)
        game, following = rules.rematch(game, player, code_beside(game.id), secret, now)
        assert following
        await asyncio.gather(*(self._open_games.add(id, following.id) for id in following.members))
        add_game(commit, self._context.keys, following)
        return game
