"""A player on the SDK, who writes down all that the server tells them."""

import asyncio
import random
from contextlib import suppress

from wordrace.rules import score
from wordrace.words import shipped
from wordrace_client import BoardClosed, Client, Unavailable, Unreachable

WORDS = shipped("en", 5).answers
#: Finished games that a bot goes on following, so that the audit also sees live subscriptions.
_KEPT = 2


async def insist(command):
    """Go on where the SDK gives up, as it does at a full server or on its first connection."""
    async with asyncio.timeout(60):
        while True:
            try:
                return await command()
            except (Unavailable, Unreachable):
                await asyncio.sleep(0.2)


class Bot:
    def __init__(self, url, name, journal, seed, pace=0.0):
        self.client = Client(url, name=name, bot=True, timeout=4, patience=60)
        self.name = name
        self.chance = random.Random(f"{seed} {name}")
        self._journal = journal
        self._pace = pace
        self._games = {}

    async def __aenter__(self):
        await insist(self.client.connect)
        self.id = self.client.player.id
        return self

    async def __aexit__(self, *_):
        for _, observer in self._games.values():
            observer.cancel()
        await self.client.close()

    def follow(self, game):
        if game.id not in self._games:
            self._games[game.id] = game, asyncio.create_task(self._observe(game))
            self._journal.following.add((game.id, self.id))
        return game

    async def guess(self, game, word):
        """The row is counted here, not read from a view, so that a lost guess cannot hide."""
        acknowledged = self._journal.guesses[game.id, self.id]
        view = await game.guess(word, len(acknowledged) + 1)
        row = view.me.rows[len(acknowledged)]
        assert row.word == word, f"{word} was answered with {row}"
        acknowledged.append(row)
        self._journal.acknowledged += 1
        return row

    async def play(self, game, most=6):
        """Guess until the board is closed or has `most` rows."""
        await self.follow(game).started()
        words = WORDS
        with suppress(BoardClosed):
            for _ in range(most):
                await asyncio.sleep(self.chance.uniform(0, 2 * self._pace))
                row = await self.guess(game, self.chance.choice(words))
                if row.marks == "GGGGG":
                    return
                words = _fitting(words, row)

    async def see_out(self, game):
        """Wait for the end. Only a push can bring it: the bot asks for nothing."""
        self._journal.last_views[game.id, self.id] = self.follow(game).view
        self._journal.last_views[game.id, self.id] = await game.finished()
        for old, _ in list(self._games.values())[:-_KEPT]:
            if old.view.over:
                await self.leave(old)

    async def leave(self, game):
        self._games.pop(game.id)[1].cancel()
        self._journal.following.discard((game.id, self.id))
        await game.leave()

    async def _observe(self, game):
        version = 0
        async for view in game.views():
            if view.version < version:
                self._journal.surprises.append(f"{self.name} saw {game.id} go back to {view}")
            version = view.version
            self._journal.saw(view)
            if (game.id, self.id) in self._journal.last_views:
                self._journal.last_views[game.id, self.id] = view


def _fitting(words, row):
    # The first test is only there to spare most words the slower second.
    absent = set(row.word) - {c for c, mark in zip(row.word, row.marks, strict=True) if mark != "B"}
    return [w for w in words if absent.isdisjoint(w) and score(row.word, w) == row.marks]
