"""A player's one game of each daily puzzle."""

from dataclasses import dataclass

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import Forbidden, Unauthorized
from wordrace.rules import Options, Row, Seat, Settings
from wordrace.rules.days import puzzle_date
from wordrace.rules.game import Game
from wordrace.rules.roster import Roster
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_beside, new_secret
from wordrace_server.services.daily.calendar import Puzzles
from wordrace_server.services.games.factory import Blueprint, GameFactory
from wordrace_server.services.games.names import Names
from wordrace_server.services.receipts import claim
from wordrace_server.services.series import DayId, Series, read_day, write_day
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import GAME, PLAYER, TALLY, StoredDay, Tally


@dataclass
class Dailies:
    _store: Store
    _puzzles: Puzzles
    _factory: GameFactory
    _dictionaries: Dictionaries
    _names: Names
    #: Any other player could read the word for somebody, even from the archive after midnight.
    _needs_identity: bool

    async def play(self, caller: Caller, options: Options) -> tuple[str, bool]:
        """The id of the caller's game of that day, and whether it is new."""
        if self._needs_identity and not caller.player.identity:
            raise Forbidden(
                "On this server the daily is only for people who have signed in",
                reason="daily_needs_sign_in",
            )
        seat, difficulty = caller.seat, rules.resolve(options).difficulty
        number = self._puzzles.number(options.number, options.date)
        series = await self._puzzles.series(options.named_dictionary)

        async def play(change: Change) -> tuple[str, bool]:
            player, tally = await change.read_each([(PLAYER, seat.id), (TALLY, seat.id)])
            if player is None:
                raise Unauthorized("This player has been deleted", reason="player_deleted")
            # A day has one game, so a repeat needs no more than the check of its key.
            await claim(change, caller, seat.id, options)
            id, day = await self._go(seat.id, series, number)
            if day.game:
                if await change.read(GAME, day.game):
                    return day.game, False
                if day.status != "playing":
                    await self._factory.add(change, game := await self.revived(seat, id, day))
                    await self._names.list_finished(change, seat.id, game)
                    return day.game, False
                # A backup of 0.1.0 was taken as it ended, and has neither the game nor its result.
                day = StoredDay(practice=True)
            await self._factory.admit(caller, change)
            blueprint = await self._blueprint(id, difficulty)
            on_time = number == self._puzzles.today().number
            # Beside its player, the game and their record of it are one commit.
            game = blueprint.game(
                code_beside(seat.id), seat, change.now, practice=day.practice, late=not on_time
            )
            await self._factory.add(change, game)
            write_day(change, seat.id, id, StoredDay(game.id, day.practice, on_time))
            change.put(TALLY, seat.id, tally or Tally())
            return game.id, True

        return await self._store.update(play)

    async def _go(self, player: str, series: Series, number: int) -> tuple[DayId, StoredDay]:
        for id in series.places(number):
            if day := await read_day(self._store, player, id):
                return id, day
        return series.day(number), StoredDay()

    async def revived(self, seat: Seat, id: DayId, day: StoredDay) -> Game:
        """An expired game, made again from its result."""
        assert day.game
        blueprint = await self._blueprint(id, day.difficulty)
        answer = blueprint.secret.answer
        rows = tuple(Row(word, rules.score(word, answer), ms) for word, ms in day.rows)
        return blueprint._replace(secret=replace(blueprint.secret, salt=day.salt)).game(
            day.game,
            seat,
            day.starts_at,
            version=len(rows) + 1,
            status="finished",
            roster=Roster(seat.id, (replace(seat, ready=True, status=day.status, rows=rows),)),
            active_at=day.finished_at,
            practice=day.practice,
            late=not day.on_time,
        )

    async def _blueprint(self, id: DayId, difficulty: str) -> Blueprint:
        puzzle = await self._puzzles.puzzle(id.number, id.series)
        words = await self._dictionaries.by_hash(puzzle.hash, puzzle.dictionary)
        settings = Settings(
            mode="daily",
            dictionary=puzzle.dictionary,
            length=len(rules.tiles(puzzle.word.tiles)),
            difficulty=difficulty,
            number=id.number,
            date=puzzle_date(id.number),
            language=words.spelling.language,
            series=id.series,
        )
        return Blueprint(settings, new_secret(words.revealed(puzzle.word)), puzzle.hash)
