"""Where every game is made: a player's own, a daily, a challenge, a rematch or a quick match."""

from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import WrongLength
from wordrace.rules import Options, Seat, Secret, Settings, play
from wordrace.rules.game import Game
from wordrace.rules.spelling import Word
from wordrace.words import LENGTHS
from wordrace_server.live.jobs import Jobs
from wordrace_server.process import metrics
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import draw_secret, new_secret
from wordrace_server.services.games.live_game import LiveGame, LiveGames
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.limits import Limits
from wordrace_server.services.words.dictionaries import OWN_PREFIX, Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import GAME, CreateGame

#: A single race waits this many times as long for somebody who is absent.
_LONGER_THAN_A_MATCH = 4


class Blueprint(NamedTuple):
    """A game before it has an id and players."""

    settings: Settings
    secret: Secret
    dictionary_hash: str

    def game(self, id: str, host: Seat, now: int, **fields: Any) -> Game:
        game = rules.new_game(id, self.settings, self.secret, host, now, self.dictionary_hash)
        return replace(game, **fields)


class GameFactory:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        dictionaries: Dictionaries,
        live: LiveGames,
        open_games: OpenGames,
        jobs: Jobs,
        away_ms: int,
    ) -> None:
        self._store = store
        self._limits = limits
        self._dictionaries = dictionaries
        self._live = live
        self._open_games = open_games
        self._wait_ms = _LONGER_THAN_A_MATCH * away_ms
        jobs.handle(CreateGame, self._create_once)

    async def blueprint(self, options: Options, player: str | None = None) -> Blueprint:
        """Check the settings of a game with a word of its own, and draw or check that word."""
        settings = rules.resolve(options)
        name, typed, length = settings.dictionary, options.word, options.length
        if typed and length is None:
            spelling = await self._dictionaries.spelling(name, player)
            letters = len(rules.tiles(spelling.fold(typed)))
            lengths = await self._dictionaries.lengths(name, player)
            length = min(lengths, key=lambda offered: abs(offered - letters))
            if length != letters and letters in LENGTHS:
                raise WrongLength(
                    "The dictionary has no words of {length} letters, only of {lengths}",
                    reason="no_words_that_long",
                    length=letters,
                    lengths=lengths,
                )
        dictionary = await self._dictionaries.current(name, length, player)
        settings = replace(
            settings, length=dictionary.length, language=dictionary.spelling.language
        )
        if typed is None:
            return Blueprint(settings, draw_secret(dictionary), dictionary.hash)
        word = dictionary.fold(typed)
        play.check_word(word, dictionary.length, dictionary)
        secret = new_secret(dictionary.revealed(Word(word, typed)), chosen=True)
        return Blueprint(settings, secret, dictionary.hash)

    async def admit(self, caller: Caller, change: Change | None, boards: int = 1) -> None:
        """Refuse a new game that is over a limit. It counts once `change` is committed, or now."""
        player, bot = caller.player.id, caller.player.bot
        await self._limits.before_game(player, caller.address, bot)
        await self._open_games.check_room_for_one_more(player)
        count = partial(self._limits.count_game, player, caller.address, bot, boards)
        if change:
            change.after(count)
        else:
            await count()

    async def add(self, change: Change, game: Game) -> LiveGame:
        """Store a new game with a change, and list it as its players'. Its id must be free."""
        if game.roster.wait != self._wait_ms:
            game = replace(game, roster=replace(game.roster, wait=self._wait_ms))
        if game.settings.dictionary.startswith(OWN_PREFIX) and game.list_owner is None:
            game = replace(game, list_owner=await self._dictionaries.owner(game.dictionary_hash))
        live = self._live.get(game.id)
        live.create(change, game)
        if not game.over:
            await self._open_games.add(change, game.roster.ids, game.id)
            await self._open_games.note_removed(change, game)
            change.after(metrics.GAMES_CREATED.labels(game.settings.mode).inc)
            change.after(lambda: self._live.keep(live))
        return live

    async def _create_once(self, job: CreateGame) -> None:
        async def create(change: Change) -> None:
            if await change.read(GAME, job.game.id) is None:
                await self.add(change, job.game)

        await self._store.update(create)
