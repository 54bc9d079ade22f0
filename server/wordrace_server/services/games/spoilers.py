"""Who may see a word that others can still play. Views, reviews, replays and reuse all ask here."""

from wordrace.refusals import Forbidden, NotFinished
from wordrace.rules import advance
from wordrace.rules.game import Game
from wordrace_server.services.games import attempts
from wordrace_server.services.series import DayId, read_day
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CHALLENGE, GAME


class Spoilers:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def knows_word(self, player: str | None, game: Game) -> bool:
        """Whether somebody without a seat has finished this same daily or challenge, or set it."""
        if player is None or not game.shared_word or game.find(player):
            return False
        if game.challenge:
            challenge = await self._store.read(CHALLENGE, game.challenge)
            if challenge is None:
                return False
            if challenge.by.id == player or challenge.is_homework:
                return challenge.by.id == player
            own = await attempts.read(self._store, game.challenge, player)
            return await self.is_over(own.game if own else None)
        daily = DayId.of(game.settings)
        assert daily is not None
        return await self.has_finished_daily(player, daily)

    async def has_finished_daily(self, player: str, daily: DayId) -> bool:
        day = await read_day(self._store, player, daily)
        return day is not None and (day.status != "playing" or await self.is_over(day.game))

    async def require_revealed(self, player: str | None, game: Game) -> None:
        if game.status == "cancelled":
            raise NotFinished("This race was cancelled", reason="cancelled")
        if not game.over:
            raise NotFinished("That game is not over yet", reason="not_finished")
        if game.shared_word and not game.find(player) and not await self.knows_word(player, game):
            raise Forbidden("No spoilers: finish this puzzle yourself first", reason="spoiler")

    async def is_over(self, id: str | None) -> bool:
        stored = await self._store.read(GAME, id) if id else None
        return stored is not None and advance(stored.game, self._store.now()).over
