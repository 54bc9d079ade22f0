"""Making a challenge, from a word, a finished game or a list, and changing it."""

from dataclasses import dataclass
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import ChallengeChanges, NewChallenge, NewMatch
from wordrace.protocol.lists import MAX_HOMEWORK_WORDS
from wordrace.refusals import BadRequest
from wordrace.rules import Options, Settings
from wordrace.rules.game import Game
from wordrace.rules.names import clean_title
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.finding import find
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.factory import Blueprint, GameFactory
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.limits import Limits
from wordrace_server.services.matches.setting_up import Setup
from wordrace_server.services.receipts import claim
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CHALLENGE, MADE, Maker, StoredChallenge, StoredSupply

_RULES = {"dictionary", "length", "max_guesses", "difficulty"}


@dataclass
class Setting:
    _store: Store
    _limits: Limits
    _games: Games
    _factory: GameFactory
    _setup: Setup
    _dictionaries: Dictionaries
    _spoilers: Spoilers
    _settings: ServerSettings

    async def create(self, caller: Caller, request: NewChallenge) -> str:
        """Gives its id."""
        player = caller.player.id

        async def create(change: Change) -> str:
            # Beside its maker, one commit can both create it and list it as theirs.
            claimed = await claim(change, caller, player, request)
            if not claimed.repeat:
                challenge = await self._new(caller, request)
                await self._limits.keep_words(caller, change, challenge.words)
                change.put(CHALLENGE, claimed.id, challenge)
                MADE.add(change, player, claimed.id, challenge.expires_at)
                MADE.drop_below(change, player, change.now)
            return claimed.id

        return await self._store.update(create)

    async def change(self, caller: Caller, typed: str, asked: ChallengeChanges) -> None:
        async def rewrite(change: Change) -> None:
            found = await find(change, self._limits, caller, typed)
            found.require_maker(caller)
            challenge = found.challenge
            if asked.title is not UNSET:
                challenge = replace(challenge, title=clean_title(asked.title))
            if asked.closes_at is not UNSET and asked.closes_at != challenge.closes_at:
                challenge = _closing(challenge, asked.closes_at, change.now)
            change.put(CHALLENGE, found.id, challenge)

        await self._store.update(rewrite)

    async def _new(self, caller: Caller, request: NewChallenge) -> StoredChallenge:
        if (
            sum(
                one is not None for one in (request.word, request.game, request.words, request.list)
            )
            != 1
        ):
            raise BadRequest(
                "A challenge needs one of these: a word, a finished game, words or a list",
                reason="challenge_source",
            )
        by, now = Maker(caller.player.id, caller.player.bot), self._store.now()
        self._limits.require_memory()
        source = await self._source(caller, request)
        if source or request.word is not None:
            challenge = await self._of_a_word(request, source, by, now)
        else:
            challenge = await self._of_a_list(request, by, now)
        challenge = replace(
            _closing(challenge, request.closes_at, now),
            title=challenge.title or clean_title(request.title or ""),
            made_at=now,
            shuffle=request.shuffle,
            clues=request.clues,
        )
        await self._limits.new_challenge(by.id)
        for hash in challenge.hashes.values():
            await self._dictionaries.lend(hash, None, challenge.expires_at)
        if source and source.shared_word:
            series, number = await self._daily_of(source)
            return replace(challenge, daily=number, series=series)
        if source:
            await self._games.amend([source.id], partial(_reused, until=challenge.expires_at))
        return challenge

    async def _of_a_word(
        self, request: NewChallenge, source: Game | None, by: Maker, now: int
    ) -> StoredChallenge:
        if request.language is not None:
            raise BadRequest(
                "A language is for a list of words. For one word, name a dictionary",
                reason="language_without_list",
            )
        settings, secret, hash = await self._blueprint(request, source, by.id)
        # Its games end later than it begins, so it never outlives them.
        expires_at, word = now + self._settings.game_ms, replace(secret.word, clue=None)
        return StoredChallenge(
            by, settings, (word,), {len(rules.tiles(word.tiles)): hash}, expires_at
        )

    async def _of_a_list(self, request: NewChallenge, by: Maker, now: int) -> StoredChallenge:
        """Its words are checked, and given their dictionaries, just as a match's are."""
        options = Options(**{name: getattr(request, name) for name in _RULES})
        given = {name: getattr(request, name) for name in ("words", "list", "title", "language")}
        asked = NewMatch(settings=options, **{n: v for n, v in given.items() if v is not None})
        fields, supply = await self._setup.fields(asked, by.id, None, StoredSupply())
        if len(supply.own) > MAX_HOMEWORK_WORDS:
            raise BadRequest(
                "The list has {count} words, but homework takes at most {most}",
                reason="too_much_homework",
                count=len(supply.own),
                most=MAX_HOMEWORK_WORDS,
            )
        settings = Settings(**{n: getattr(fields["settings"], n) for n in (*_RULES, "language")})
        kept_ms = self._settings.game_ms
        if len(supply.own) > 1:  # its results do not need its games
            kept_ms = max(kept_ms, self._settings.player_ms)
        else:
            settings = replace(settings, length=len(rules.tiles(supply.own[0].tiles)))
        challenge = StoredChallenge(by, settings, supply.own, supply.hashes, now + kept_ms)
        return replace(challenge, title=fields.get("title", ""), given=fields["words"])

    async def _source(self, caller: Caller, request: NewChallenge) -> Game | None:
        """The finished game whose word is to be reused."""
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
            given = {name: getattr(request, name) for name in (*_RULES, "word")}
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


def _closing(challenge: StoredChallenge, at: int | None, now: int) -> StoredChallenge:
    if at is not None and at <= now:
        raise BadRequest("The closing date is in the past", reason="closes_in_the_past")
    if at is not None and at > challenge.expires_at:
        raise BadRequest(
            "The closing date must be within {days} days, which is how long this is kept",
            reason="closes_too_late",
            days=(challenge.expires_at - now) // (24 * 3600 * 1000),
        )
    return replace(challenge, closes_at=at)


def _reused(game: Game, until: int) -> Game:
    return replace(game, version=game.version + 1, reused_until=max(until, game.reused_until))
