"""A word that somebody has set, for each friend to play when they like."""

from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import Attempt, Challenge, NewChallenge
from wordrace.refusals import BadRequest, GameFull
from wordrace.rules import Game, Options, Settings
from wordrace_server.process import metrics
from wordrace_server.services.codes import code_beside, new_code, new_secret, read_code
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.store.commits import Attempts
from wordrace_server.store.documents import ABSENT, Read
from wordrace_server.store.records import CHALLENGE, GAME, StoredChallenge
from wordrace_server.store.schedule import add_game

MAX_ATTEMPTS = 500
_ORDER = ("solved", "failed", "resigned", "playing")


class Challenges:
    def __init__(
        self, context: Context, games: Games, open_games: OpenGames, spoilers: Spoilers
    ) -> None:
        self._context = context
        self._store = context.store
        self._games = games
        self._open_games = open_games
        self._spoilers = spoilers

    async def create(self, caller: Caller, request: NewChallenge) -> Challenge:
        by = caller.player.public
        settings, answer, hash = await self._word(caller, request)
        self._context.limits.require_memory()
        await self._context.limits.new_challenge(by.id)
        # Its games end later than it begins, so it never outlives them.
        expires_at = self._context.now() + self._context.settings.game_ms
        challenge = StoredChallenge(by, settings, answer, hash, expires_at)
        async for commit in Attempts():
            id = new_code()
            commit.put(self._context.keys.of(CHALLENGE.name, id), ABSENT, challenge, expires_at)
            if await self._store.commit(commit):
                break
        return await self._shown(caller, id, challenge)

    async def show(self, caller: Caller, typed: str) -> Challenge:
        id, _, challenge = await self._read(caller, typed)
        return await self._shown(caller, id, challenge)

    async def play(self, caller: Caller, typed: str) -> tuple[str, bool]:
        """The id of the caller's one attempt, and whether it is new."""
        seat = caller.seat
        async for commit in Attempts():
            id, read, challenge = await self._read(caller, typed)
            if attempt := challenge.attempts.get(seat.id):
                return attempt, False
            if len(challenge.attempts) >= MAX_ATTEMPTS:
                raise GameFull(f"This challenge has had its {MAX_ATTEMPTS} players")
            await self._games.admit(seat.id)
            # Beside its challenge, the game and the record of it are one commit.
            attempt, secret = code_beside(id), new_secret(challenge.answer, chosen=True)
            now, hash = self._context.now(), challenge.dictionary_hash
            game = rules.new_game(attempt, challenge.settings, secret, seat, now, hash)
            await self._open_games.add(seat.id, attempt)
            add_game(commit, self._context.keys, replace(game, challenge=id))
            challenge = replace(challenge, attempts=challenge.attempts | {seat.id: attempt})
            commit.put(read.key, read.stamp, challenge, challenge.expires_at)
            if await self._store.commit(commit):
                break
        metrics.GAMES_CREATED.labels("solo").inc()
        return game.id, True

    async def _word(self, caller: Caller, request: NewChallenge) -> tuple[Settings, str, str]:
        if (request.word is None) == (request.game is None):
            raise BadRequest("A challenge needs either a `word` or a finished `game`")
        if request.game is None:
            options = Options(
                word=request.word,
                dictionary=request.dictionary,
                length=request.length,
                max_guesses=request.max_guesses,
                difficulty=request.difficulty,
            )
            settings, dictionary, secret = await self._games.prepare(options)
            return settings, secret.answer, dictionary.hash
        if request.dictionary or request.length:
            raise BadRequest("With `game`, the `dictionary` and `length` are that game's")
        game = (await self._games.read(caller, request.game)).game
        await self._spoilers.require_revealed(caller.id, game)
        settings = Settings(
            dictionary=game.settings.dictionary,
            length=game.settings.length,
            max_guesses=request.max_guesses or game.settings.max_guesses,
            difficulty=request.difficulty or game.settings.difficulty,
        )
        return settings, game.secret.answer, game.dictionary_hash

    async def _read(
        self, caller: Caller, typed: str
    ) -> tuple[str, Read[StoredChallenge], StoredChallenge]:
        if id := read_code(typed):
            read = await self._store.read(CHALLENGE, id)
            if read.value:
                if caller.id != read.value.by.id and caller.id not in read.value.attempts:
                    await self._context.limits.before_code(caller.address)
                return id, read, read.value
        await self._context.limits.unknown(caller.address, "challenge")

    async def _shown(self, caller: Caller, id: str, challenge: StoredChallenge) -> Challenge:
        now = self._context.now()
        reads = await self._store.read_each(GAME, challenge.attempts.values())
        games = [rules.advance(read.value.game, now) for read in reads if read.value]
        knows = caller.id == challenge.by.id or any(g.over and g.host == caller.id for g in games)
        return Challenge(
            id=id,
            by=challenge.by,
            settings=challenge.settings,
            expires_at=challenge.expires_at,
            attempt_count=len(challenge.attempts),
            game=challenge.attempts.get(caller.id or ""),
            answer=challenge.answer if knows else None,
            attempts=[_attempt(g, caller.id, now) for g in sorted(games, key=_rank)]
            if knows
            else None,
        )


def _rank(game: Game) -> tuple[int, int, int]:
    seat = game.seats[0]
    return _ORDER.index(seat.status), len(seat.rows), game.last_ms


def _attempt(game: Game, viewer: str | None, now: int) -> Attempt:
    (board,) = protocol.view(game, viewer, now, knows_word=True).players
    return Attempt(board.id, board.name, board.bot, game.id, board.status, board.rows)
