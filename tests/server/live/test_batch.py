import asyncio
from types import SimpleNamespace

import pytest

from wordrace.refusals import BadRequest, Unavailable
from wordrace_server.live.batch import Batch
from wordrace_server.process.background import Background


class Record:
    """A tuple. Each attempt to commit ends as the test says: stored, in a conflict, or failed."""

    def __init__(self):
        self.state = ()
        self.attempts, self.outcomes = asyncio.Queue(), asyncio.Queue()
        self.background = Background()
        self._batch = Batch(self.background)

    def add(self, item):
        def move(state, now):
            if item is None:
                raise BadRequest("Nothing")
            return (*state, item)

        return self._batch.play(move, self._commit)

    async def _commit(self, decide):
        while True:
            self.attempts.put_nowait(state := await decide(self.state, SimpleNamespace(now=0)))
            if isinstance(outcome := await self.outcomes.get(), Exception):
                raise outcome
            if outcome == "stored":
                self.state = state
                return state


async def test_those_who_come_during_a_commit_share_the_next_in_their_order():
    record = Record()
    first = record.add(1)
    assert await record.attempts.get() == (1,)
    second, refused, third = record.add(2), record.add(None), record.add(3)
    record.outcomes.put_nowait("stored")
    assert await first == (1,)
    assert await record.attempts.get() == (1, 2, 3)
    assert not (second.done() or refused.done())
    record.outcomes.put_nowait("stored")
    assert await second == await third == (1, 2, 3)
    with pytest.raises(BadRequest):
        await refused


async def test_after_a_conflict_each_move_is_still_made_once():
    record = Record()
    first = record.add(1)
    await record.attempts.get()
    record.state, second = ("rival",), record.add(2)
    for outcome in ("conflict", "stored"):
        record.outcomes.put_nowait(outcome)
    assert await first == await second == ("rival", 1, 2)


async def test_a_failure_is_told_to_all_who_wait_and_later_moves_go_through():
    record = Record()
    answers = [record.add(1), record.add(2), record.add(3)]
    answers.pop().cancel()
    record.outcomes.put_nowait(down := Unavailable("Down"))
    assert await asyncio.gather(*answers, return_exceptions=True) == [down, down]
    record.outcomes.put_nowait("stored")
    assert await record.add(4) == (4,)


async def test_nobody_is_left_waiting_when_the_node_stops():
    record = Record()
    answer = record.add(1)
    await record.attempts.get()
    await record.background.close()
    assert answer.cancelled()
