"""Counts a finished game for one player: statistics, history and their daily result."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace.protocol import PastGame, RaceRecord
from wordrace.rules import Seat
from wordrace.rules.game import Game
from wordrace.rules.ranking import standings
from wordrace_server.services.games.names import Names
from wordrace_server.services.results.apply_once import mark
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.services.series import DayId, read_day, write_day
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    GAME,
    HISTORY,
    OPEN,
    PLAYED,
    PLAYER,
    TALLY,
    StoredDay,
    Tally,
)

#: How long a game outlasts the lists of the ladder, for whoever is still looking at one of them.
_RETIRED_MS = 3600 * 1000


def history_position(finished_at: int, game: str = "") -> str:
    return f"{finished_at:015d}-{game}"


@dataclass
class Statistics:
    _store: Store
    _leaderboards: Leaderboards
    _names: Names
    _games_kept_ms: int

    def oldest_kept(self) -> str:
        """The position in a history before which the games themselves have expired."""
        return history_position(self._store.now() - self._games_kept_ms)

    async def apply(self, id: str, game: Game) -> None:
        seat = game.seat(id)
        # It was opened and forgotten. To resign is at least to ask for the word.
        forgotten = _unplayed(game, seat) and seat.status == "failed"

        async def count(change: Change) -> None:
            player, tally = await change.read_each([(PLAYER, id), (TALLY, id)])
            tally = tally or Tally()
            await self._names.list_finished(change, id, game)
            applied = await mark(self._store, tally.applied, game.id)
            if player is None or applied is None:
                return
            wanted = game.active_at > tally.reset_at
            if daily := DayId.of(game.settings):
                day = await read_day(self._store, id, daily)
                wanted = day is not None and day.game == game.id  # unless it has been reset
                if wanted and forgotten:
                    # The finished game shows the word, so another try can only be practice.
                    write_day(change, id, daily, StoredDay(practice=True))
                elif day and wanted:
                    write_day(change, id, daily, _finished(day, game, seat))
                    if day.on_time and not day.practice:
                        await self._leaderboards.post_daily(daily, seat)
            if wanted and not forgotten:
                past = _past(game, seat)
                HISTORY.append(change, id, history_position(past.finished_at, past.id), past)
                HISTORY.trim(change, id, self.oldest_kept())
                tally = _counted(tally, game, past) if past.counted else tally
            change.put(TALLY, id, replace(tally, applied=applied))
            OPEN.remove(change, id, game.id)

        await self._store.update(count)

    async def retire(self, id: str) -> None:
        """Take a game off the histories and have it expire soon. Cut off, it lasts as any other."""
        until = self._store.now() + _RETIRED_MS

        async def shorten(change: Change) -> Game | None:
            stored = await change.read(GAME, id)
            if stored and (stored.expires_at or 0) > until:
                change.put(GAME, id, replace(stored, expires_at=until))
            return stored.game if stored else None

        def unlist(bot: str, finished_at: int, change: Change) -> None:
            HISTORY.erase(change, bot, history_position(finished_at, id))
            # Until then it holds the bot's name, which a deletion must find.
            PLAYED.rescore(change, bot, id, until)

        if game := await self._store.update(shorten):
            for seat in game.seats:
                if not seat.house:
                    await self._store.write(partial(unlist, seat.id, game.active_at))


def with_board(tally: Tally, status: str, guesses: int, change: int) -> Tally:
    """Add a closed board to the tally or, with a `change` of -1, take it out again."""
    distribution = Counter(tally.distribution)
    distribution[guesses] += change * (status == "solved")
    return replace(tally, played=tally.played + change, distribution=dict(+distribution))


def _unplayed(game: Game, seat: Seat) -> bool:
    """In a race, a board without a guess has still kept a rival waiting."""
    return not seat.rows and game.settings.mode != "race"


def _past(game: Game, seat: Seat) -> PastGame:
    places, winner = standings(game)
    return PastGame(
        id=game.id,
        mode=game.settings.mode,
        finished_at=game.active_at,
        status=seat.status,
        guesses=len(seat.rows),
        max_guesses=game.settings.max_guesses,
        answer=game.secret.answer,
        answer_spelling=game.secret.word.spelt,
        language=game.settings.language,
        place=places[seat.id],
        won=winner == seat.id,
        player_count=len(game.seats),
        counted=not (game.secret.chosen or game.practice or _unplayed(game, seat)),
        number=game.settings.number,
        challenge=game.challenge,
        series=game.settings.series,
        practice=game.practice,
        late=game.late,
    )


def _counted(tally: Tally, game: Game, past: PastGame) -> Tally:
    tally = with_board(tally, past.status, past.guesses, 1)
    if game.settings.mode != "race":
        return tally
    races, drawn = tally.races, past.place == 1 and not past.won
    record = RaceRecord(
        races.played + 1, races.won + past.won, races.drawn + drawn, races.lost + (past.place > 1)
    )
    return replace(tally, races=record)


def _finished(day: StoredDay, game: Game, seat: Seat) -> StoredDay:
    return replace(
        day,
        status=seat.status,
        difficulty=game.settings.difficulty,
        salt=game.secret.salt,
        starts_at=game.starts_at or 0,
        finished_at=game.active_at,
        rows=tuple((row.word, row.ms) for row in seat.rows),
        unplayed=_unplayed(game, seat),
    )
