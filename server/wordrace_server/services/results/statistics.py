"""Counts a finished game for one player: statistics, history and their daily result."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from wordrace import rules
from wordrace.protocol import PastGame, RaceRecord
from wordrace.rules import Game, Seat
from wordrace_server.services.context import Context
from wordrace_server.services.results.apply_once import mark
from wordrace_server.services.results.leaderboards import Leaderboards
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.documents import Read
from wordrace_server.store.records import (
    DAYS,
    HISTORY,
    OPEN,
    PLAYER,
    TALLY,
    StoredDay,
    StoredPlayer,
    Tally,
)


def history_position(finished_at: int, game: str = "") -> str:
    return f"{finished_at:015d}-{game}"


class Ledger:
    """A player and their tally as read. `save` makes a commit depend on both being unchanged."""

    def __init__(self, player: Read[StoredPlayer], tally: Read[Tally]) -> None:
        self._reads = player, tally
        self.player = player.value
        self.tally = tally.value or Tally()
        self.expires_at = player.value.expires_at if player.value else 0

    def save(self, commit: Commit, tally: Tally) -> None:
        player, stored = self._reads
        commit.check(player.key, player.stamp)
        commit.put(stored.key, stored.stamp, tally, self.expires_at)


class Tallies:
    def __init__(self, context: Context, leaderboards: Leaderboards) -> None:
        self._context = context
        self._store = context.store
        self._keys = context.keys
        self._leaderboards = leaderboards

    async def ledger(self, player: str) -> Ledger:
        keys = self._keys.of(PLAYER.name, player), self._keys.of(TALLY.name, player)
        raw = await self._store.shards.call_each([("GET", key) for key in keys])
        reads = PLAYER.read(keys[0], raw[0]), TALLY.read(keys[1], raw[1])
        return Ledger(*reads)

    async def day(self, player: str, number: int) -> StoredDay | None:
        raw = await self._store.call("HGET", self._keys.of(DAYS, player), number)
        return msgspec.json.decode(raw, type=StoredDay) if raw else None

    async def days(self, player: str) -> dict[int, StoredDay]:
        flat = await self._store.call("HGETALL", self._keys.of(DAYS, player))
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return {int(number): msgspec.json.decode(raw, type=StoredDay) for number, raw in pairs}

    def set_day(self, commit: Commit, ledger: Ledger, number: int, day: StoredDay) -> None:
        assert ledger.player
        key = self._keys.of(DAYS, ledger.player.id)
        commit.run("HSET", key, number, msgspec.json.encode(day))
        commit.run("PEXPIREAT", key, ledger.expires_at)

    async def apply(self, player: str, game: Game) -> None:
        seat = game.find(player)
        if seat is None or game.status == "cancelled":
            return await self._store.write("ZREM", self._keys.of(OPEN, player), game.id)
        async for commit in Attempts():
            ledger = await self.ledger(player)
            applied = await mark(self._store, ledger.tally.applied, game.id)
            if ledger.player is None or applied is None:
                return None
            tally = replace(ledger.tally, applied=applied)
            wanted = game.active_at > tally.reset_at
            if (number := game.settings.number) is not None:
                day = await self.day(player, number)
                wanted = day is not None and day.game == game.id  # unless it has been reset
                if day and wanted:
                    self.set_day(commit, ledger, number, _finished(day, game, seat))
                    if day.on_time and not day.practice:
                        await self._leaderboards.post_daily(number, seat)
            if wanted:
                past = _past(game, seat)
                self._remember(commit, player, past)
                tally = _counted(tally, game, past) if past.counted else tally
            ledger.save(commit, tally)
            commit.run("ZREM", self._keys.of(OPEN, player), game.id)
            if await self._store.commit(commit):
                return None

    def _remember(self, commit: Commit, player: str, past: PastGame) -> None:
        """History lasts as long as the games that it links to."""
        key, kept_ms = self._keys.of(HISTORY, player), self._context.settings.game_ms
        entry = history_position(past.finished_at, past.id).encode() + b" "
        commit.run("ZADD", key, 0, entry + msgspec.json.encode(past))
        oldest = history_position(self._context.now() - kept_ms)
        commit.run("ZREMRANGEBYLEX", key, "-", f"({oldest}")
        commit.run("PEXPIREAT", key, self._context.now() + kept_ms)


def with_board(tally: Tally, status: str, guesses: int, change: int) -> Tally:
    """Add a closed board to the tally or, with a `change` of -1, take it out again."""
    distribution = Counter(tally.distribution)
    distribution[guesses] += change * (status == "solved")
    return replace(tally, played=tally.played + change, distribution=dict(+distribution))


def _past(game: Game, seat: Seat) -> PastGame:
    places, winner = rules.standings(game)
    return PastGame(
        id=game.id,
        mode=game.settings.mode,
        finished_at=game.active_at,
        status=seat.status,
        guesses=len(seat.rows),
        max_guesses=game.settings.max_guesses,
        answer=game.secret.answer,
        place=places[seat.id],
        won=winner == seat.id,
        player_count=len(game.seats),
        counted=not (game.secret.chosen or game.practice),
        number=game.settings.number,
        challenge=game.challenge,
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
    )
