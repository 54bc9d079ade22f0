"""Moves that wait for the same record share one commit.

A record's commits take turns, and each waits for the disk. One at a time, the last of a hundred
guesses that arrive together would wait for a hundred writes, each of the whole game.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from wordrace.refusals import Refusal
from wordrace_server.process.background import Background
from wordrace_server.store.changes import Change

S = TypeVar("S")

#: A rule, given the state and the time. It writes nothing, and may be applied more than once.
Move = Callable[[S, int], S]
Commit = Callable[[Callable[[S, Change], Awaitable[S]]], Awaitable[S]]


class Batch(Generic[S]):
    __slots__ = ("_background", "_waiting")

    def __init__(self, background: Background) -> None:
        self._background = background
        #: In the order of arrival. They stay until they have been answered.
        self._waiting: list[tuple[Move[S], asyncio.Future[S]]] = []

    def play(self, move: Move[S], commit: Commit[S]) -> Awaitable[S]:
        """The state once the move has been stored. A refusal of one move holds up no other."""
        answer: asyncio.Future[S] = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._background.start(self._commit_all(commit))
        self._waiting.append((move, answer))
        return answer

    async def _commit_all(self, commit: Commit[S]) -> None:
        try:
            while self._waiting:
                await self._commit(commit)
        finally:
            for _, answer in self._waiting:  # the node is stopping
                answer.cancel()
            self._waiting.clear()

    async def _commit(self, commit: Commit[S]) -> None:
        faults: list[Exception | None] = []

        async def decide(state: S, change: Change) -> S:
            """After a conflict it begins again, and takes in those who have come since."""
            faults.clear()
            for move, _ in self._waiting:
                try:
                    state = move(state, change.now)
                    faults.append(None)
                except Refusal as refusal:
                    faults.append(refusal)
            return state

        try:
            state = await commit(decide)
        except Exception as error:
            faults = [error] * len(self._waiting)
        answered, self._waiting = self._waiting[: len(faults)], self._waiting[len(faults) :]
        for (_, answer), fault in zip(answered, faults, strict=True):
            if answer.cancelled():
                continue
            if fault:
                answer.set_exception(fault)
            else:
                answer.set_result(state)
