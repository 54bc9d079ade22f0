import asyncio

import pytest

from wordrace_server.process.turn import Turn


async def test_work_is_done_one_at_a_time_in_order_even_after_a_failure():
    turn, events = Turn(), []

    async def work(number):
        async with turn.held():
            events.append(number)
            await asyncio.sleep(0)
            events.append(number)
            if number == 1:
                raise LookupError

    tasks = [asyncio.create_task(work(number)) for number in range(3)]
    await asyncio.wait(tasks)
    assert events == [0, 0, 1, 1, 2, 2]
    with pytest.raises(LookupError):
        tasks[1].result()
    assert turn.take()[0] is None
