"""A word that somebody has set, for each friend to play when they like."""

import asyncio
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import Attempt, Challenge, NewChallenge, Player
from wordrace.refusals import BadRequest, NotFound
from wordrace.rules import Options, Settings
from wordrace.rules.game import Game
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, new_secret, read_code
from wordrace_server.services.games import attempts
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.factory import Blueprint, GameFactory
from wordrace_server.services.games.names import names_of
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.limits import Limits
from wordrace_server.services.receipts import claim
from wordrace_server.services.series import DayId
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    CHALLENGE,
    CHALLENGE_BOARD,
    GAME,
    MADE,
    Maker,
    StoredChallenge,
)

#: How many of the best attempts are listed for its maker, and for each of its players.
LISTED_FOR_MAKER, LISTED = 500, 100
#: How many of the challenges that a player has made are listed for them.
LISTED_MADE = 100
_OWN_WORD_OPTIONS = set(NewChallenge.__struct_fields__) & set(Options.__struct_fields__)


@dataclass
class Challenges:
    _store: Store
    _limits: Limits
    _games: Games
    _factory: GameFactory
    _dictionaries: Dictionaries
    _spoilers: Spoilers
    _kept_ms: int

    async def create(self, caller: Caller, request: NewChallenge) -> Challenge:
        player = caller.player.id

        async def create(change: Change) -> tuple[str, StoredChallenge | None]:
            # Beside its maker, one commit can both create it and list it as theirs.
            claimed = await claim(change, caller, player, request)
            if claimed.repeat:
                return claimed.id, None
            change.put(CHALLENGE, claimed.id, challenge := await self._new(caller, request))
            MADE.add(change, player, claimed.id, challenge.expires_at)
            MADE.drop_below(change, player, change.now)
            return claimed.id, challenge

        id, new = await self._store.update(create)
        return await (self._shown(caller, id, new, None) if new else self.show(caller, id))

    async def _new(self, caller: Caller, request: NewChallenge) -> StoredChallenge:
        by = Maker(caller.player.id, caller.player.bot)
        source = await self._source(caller, request)
        settings, secret, hash = await self._blueprint(request, source, by.id)
        self._limits.require_memory()
        await self._limits.new_challenge(by.id)
        # Its games end later than it begins, so it never outlives them.
        expires_at = self._store.now() + self._kept_ms
        await self._dictionaries.lend(hash, None, expires_at)
        challenge = StoredChallenge(by, settings, secret.word, hash, expires_at)
        if source and source.shared_word:
            series, number = await self._daily_of(source)
            challenge = replace(challenge, daily=number, series=series)
        elif source:
            await self._games.amend([source.id], partial(_reused, until=expires_at))
        return challenge

    async def show(self, caller: Caller, typed: str) -> Challenge:
        return await self._shown(caller, *await self._find(caller, typed, self._store))

    async def made_by(self, player: str) -> list[Challenge]:
        """Newest first, without their words and attempts."""

        async def brief(id: str, challenge: StoredChallenge) -> Challenge:
            own = await attempts.game_of(self._store, id, player)
            return await self._without_letters(id, challenge, own, names)

        ids = await MADE.scores(self._store, player, LISTED_MADE, highest_first=True)
        made = await self._store.read_each(CHALLENGE, ids)
        names = await names_of(self._store, [player])
        return await asyncio.gather(*map(brief, made, made.values()))

    async def play(self, caller: Caller, typed: str) -> tuple[str, bool]:
        """The id of the caller's one attempt, and whether it is new."""
        seat = caller.seat

        async def play(change: Change) -> tuple[str, bool]:
            id, challenge, own = await self._find(caller, typed, change)
            if own:
                return own, False
            await self._factory.admit(caller, change)
            secret = new_secret(challenge.word, chosen=True)
            blueprint = Blueprint(challenge.settings, secret, challenge.dictionary_hash)
            # Beside its challenge, the game and the record of it are one commit.
            game = blueprint.game(code_beside(id), seat, change.now, challenge=id)
            await self._factory.add(change, game)
            attempts.add(change, id, challenge.expires_at, game)
            return game.id, True

        return await self._store.update(play)

    async def _source(self, caller: Caller, request: NewChallenge) -> Game | None:
        """The finished game whose word is to be reused."""
        if (request.word is None) == (request.game is None):
            raise BadRequest(
                "A challenge needs either a word or a finished game", reason="challenge_source"
            )
        if request.game is None:
            return None
        if request.dictionary or request.length:
            raise BadRequest(
                "A challenge from a game has that game's dictionary and length",
                reason="challenge_from_game",
            )
        game = (await self._games.read(caller, request.game)).state
        await self._spoilers.require_revealed(caller.id, game)
        return game

    async def _blueprint(self, request: NewChallenge, source: Game | None, by: str) -> Blueprint:
        if source is None:
            given = {name: getattr(request, name) for name in _OWN_WORD_OPTIONS}
            return await self._factory.blueprint(Options(**given), by)
        settings = Settings(
            dictionary=source.settings.dictionary,
            length=source.settings.length,
            language=source.settings.language,
            max_guesses=request.max_guesses or source.settings.max_guesses,
            difficulty=request.difficulty or source.settings.difficulty,
        )
        return Blueprint(settings, source.secret, source.dictionary_hash)

    async def _daily_of(self, source: Game) -> tuple[str | None, int | None]:
        earlier = await self._store.read(CHALLENGE, source.challenge) if source.challenge else None
        if earlier:
            return earlier.series, earlier.daily
        return source.settings.series, source.settings.number

    async def _find(
        self, caller: Caller, typed: str, source: Store | Change
    ) -> tuple[str, StoredChallenge, str | None]:
        """Its id, the challenge, and the caller's game."""
        if (id := read_code(typed)) and (challenge := await source.read(CHALLENGE, id)):
            own = await attempts.game_of(source, id, caller.id)
            if caller.id != challenge.by.id and not own:
                await self._limits.before_code(caller.address)
            return id, challenge, own
        unknown = NotFound(
            "No challenge has that code. Check it for a slip",
            reason="no_such_challenge",
        )
        await self._limits.wrong_code(caller.address, unknown)

    async def _shown(
        self, caller: Caller, id: str, challenge: StoredChallenge, own: str | None
    ) -> Challenge:
        names = await names_of(self._store, [challenge.by.id])
        shown = await self._without_letters(id, challenge, own, names)
        if caller.id != challenge.by.id and not await self._spoilers.is_over(own):
            if daily := await self._unplayed_daily(caller.id, challenge):
                return replace(shown, spoils_daily=daily.number, spoils_series=daily.series)
            return shown
        listed = await self._best(caller, id, challenge, own)
        word = challenge.word
        return replace(shown, answer=word.tiles, answer_spelling=word.spelt, attempts=listed)

    async def _unplayed_daily(self, player: str | None, challenge: StoredChallenge) -> DayId | None:
        """Nobody else is told: whoever has played that daily would then know the word."""
        if player is None or challenge.daily is None:
            return None
        daily = DayId(challenge.series, challenge.daily)
        return None if await self._spoilers.has_finished_daily(player, daily) else daily

    async def _without_letters(
        self, id: str, challenge: StoredChallenge, own: str | None, names: dict[str, str]
    ) -> Challenge:
        return Challenge(
            id=id,
            by=Player(challenge.by.id, names[challenge.by.id], challenge.by.bot),
            settings=challenge.settings,
            expires_at=challenge.expires_at,
            attempt_count=await CHALLENGE_BOARD.size(self._store, id),
            game=own,
            answer=None,
            attempts=None,
        )

    async def _best(
        self, caller: Caller, id: str, challenge: StoredChallenge, own: str | None
    ) -> list[Attempt]:
        """And the caller's own."""
        most = LISTED_FOR_MAKER if caller.id == challenge.by.id else LISTED
        ids = await CHALLENGE_BOARD.scores(self._store, id, most)
        stored = await self._store.read_each(GAME, [*ids, own] if own else ids)
        now = self._store.now()
        games = sorted((rules.advance(one.game, now) for one in stored.values()), key=attempts.rank)
        return [_attempt(game, caller.id, now) for game in games]


def _reused(game: Game, until: int) -> Game:
    return replace(game, version=game.version + 1, reused_until=max(until, game.reused_until))


def _attempt(game: Game, viewer: str | None, now: int) -> Attempt:
    (board,) = protocol.view(game, viewer, now, knows_word=True).players
    return Attempt(board.id, board.name, board.bot, game.id, board.status, board.rows)
