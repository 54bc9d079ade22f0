"""Looking back at a finished game."""

import asyncio

from cachetools import LRUCache
from msgspec.structs import replace

from wordrace.protocol import BoardReview, Replay, Review
from wordrace.protocol.replay import REPLAY_FORMAT
from wordrace.refusals import Forbidden
from wordrace.rules.game import Game, private_list
from wordrace.rules.play import hidden_boards
from wordrace_server.services.analysis.solver_pool import SolverPool
from wordrace_server.services.caller import Caller
from wordrace_server.services.games.commands import Games
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.words.dictionaries import Dictionaries

_KEPT = 100


class Reviews:
    def __init__(self, games: Games, dictionaries: Dictionaries, spoilers: Spoilers) -> None:
        self._games = games
        self._dictionaries = dictionaries
        self._spoilers = spoilers
        self._reviews: LRUCache[str, asyncio.Task[Review]] = LRUCache(_KEPT)
        # Apart from the house bots' process, so that a long review delays no race.
        self.solver = SolverPool(queue_limit=16, niceness=10)

    async def replay(self, caller: Caller, typed: str) -> Replay:
        live = await self._games.read(caller, typed)
        await self._spoilers.require_revealed(caller.id, live.state)
        if hidden_boards(live.state, caller.id):
            raise _private()
        return Replay(REPLAY_FORMAT, live.view(caller.id, knows_word=True))

    async def review(self, caller: Caller, typed: str) -> Review:
        """A whole class asks at the same moment, so each game is reviewed once."""
        live = await self._games.read(caller, typed)
        game, view = live.state, live.view(caller.id, knows_word=True)
        await self._spoilers.require_revealed(caller.id, game)
        if "review" not in view.actions:
            raise _private() if game.list_owner in (None, caller.id) else private_list()
        task = self._reviews.get(game.id)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            owners = [caller.id or f"guests of {caller.address}", caller.address]
            task = self._reviews[game.id] = asyncio.create_task(self._review(owners, game))
        review = await asyncio.shield(task)
        # A player may have been deleted or kicked since.
        names, hidden = {p.id: p.name for p in view.players}, hidden_boards(game, caller.id)
        boards = [replace(b, name=names[b.id]) for b in review.players if b.id not in hidden]
        return replace(review, players=boards)

    async def _review(self, owners: list[str], game: Game) -> Review:
        dictionary = await self._dictionaries.of(game)
        boards = []
        for seat in game.seats:
            rows = await self.solver.run(
                owners,
                "review_board",
                dictionary,
                rows=seat.rows,
                answer=game.secret.answer,
                difficulty=game.settings.difficulty,
                max_guesses=game.settings.max_guesses,
            )
            boards.append(BoardReview(seat.id, seat.name, seat.bot, rows))
        return Review(
            game.id, game.secret.answer, boards, game.secret.word.spelt, game.settings.language
        )


def _private() -> Forbidden:
    return Forbidden("Only the host can see everybody's guesses", reason="private_round")
