"""A player's one game of each daily puzzle."""

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import Unauthorized
from wordrace.rules import Game, Options, Row, Seat, Secret, Settings
from wordrace_server.process import metrics
from wordrace_server.services.codes import code_beside, new_secret
from wordrace_server.services.context import Caller, Context
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.open_games import OpenGames
from wordrace_server.services.results.statistics import Tallies
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.records import GAME, Puzzle, StoredDay
from wordrace_server.store.schedule import add_game


class Dailies:
    def __init__(
        self,
        context: Context,
        puzzles: Puzzles,
        games: Games,
        open_games: OpenGames,
        tallies: Tallies,
    ) -> None:
        self._context = context
        self._store = context.store
        self._puzzles = puzzles
        self._games = games
        self._open_games = open_games
        self._tallies = tallies

    async def play(self, caller: Caller, options: Options) -> tuple[str, bool]:
        """The id of the caller's game of that day, and whether it is new."""
        seat, difficulty = caller.seat, rules.resolve(options).difficulty
        number = self._puzzles.number(options.number, options.date)
        async for commit in Attempts():
            ledger = await self._tallies.ledger(seat.id)
            if ledger.player is None:
                raise Unauthorized("This player has been deleted")
            day = await self._tallies.day(seat.id, number) or StoredDay()
            if day.game and await self._revive(seat, number, day):
                return day.game, False
            if day.game:  # a backup was taken just as it ended, and has the game but not its result
                day = StoredDay(practice=True)
            await self._games.admit(seat.id)
            puzzle = await self._puzzles.puzzle(number)
            # Beside its player, the game and their record of it are one commit.
            id, secret = code_beside(seat.id), new_secret(puzzle.word)
            game = _game(id, seat, number, puzzle, secret, difficulty, self._context.now())
            add_game(commit, self._context.keys, replace(game, practice=day.practice))
            self._open_games.add_to(commit, seat.id, id)
            on_time = number == self._puzzles.today().number
            self._tallies.set_day(commit, ledger, number, StoredDay(id, day.practice, on_time))
            ledger.save(commit, ledger.tally)
            if await self._store.commit(commit):
                break
        metrics.GAMES_CREATED.labels("daily").inc()
        return id, True

    async def _revive(self, seat: Seat, number: int, day: StoredDay) -> bool:
        """Make an expired game again from its result. False if both are gone."""
        assert day.game
        keys = self._context.keys
        exists = bool(await self._store.call("EXISTS", keys.of(GAME.name, day.game)))
        if exists or day.status == "playing":
            return exists
        puzzle = await self._puzzles.puzzle(number)
        secret = Secret(puzzle.word, day.salt)
        game = _game(day.game, seat, number, puzzle, secret, day.difficulty, day.starts_at)
        rows = tuple(Row(word, rules.score(word, puzzle.word), ms) for word, ms in day.rows)
        game = replace(
            game,
            version=len(rows) + 1,
            status="finished",
            seats=(replace(game.seats[0], status=day.status, rows=rows),),
            active_at=day.finished_at,
            practice=day.practice,
        )
        commit = Commit()
        add_game(commit, keys, game, self._context.now() + self._context.settings.game_ms)
        await self._store.commit(commit)
        return True


def _game(
    id: str, seat: Seat, number: int, puzzle: Puzzle, secret: Secret, difficulty: str, now: int
) -> Game:
    settings = Settings(
        mode="daily",
        dictionary=puzzle.dictionary,
        length=len(rules.tiles(puzzle.word)),
        difficulty=difficulty,
        number=number,
        date=rules.puzzle_date(number),
    )
    return rules.new_game(id, settings, secret, seat, now, puzzle.hash)
