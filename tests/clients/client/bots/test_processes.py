import asyncio
import time
from asyncio.subprocess import PIPE

import pytest

from wordrace_client.bots.processes import TimeLimit


@pytest.mark.parametrize("pause", [0.01, 0.1])
async def test_each_wait_has_the_whole_time_and_a_pause_between_them_counts_for_nothing(pause):
    in_time, loop = TimeLimit(0.05), asyncio.get_running_loop()
    async with in_time():
        pass
    await asyncio.sleep(pause)
    began = loop.time()
    with pytest.raises(TimeoutError):
        async with in_time():
            await asyncio.Event().wait()
    assert loop.time() - began >= 0.05


async def test_an_answer_that_came_while_this_process_was_held_up_is_in_time():
    process = await asyncio.create_subprocess_exec("echo", "crane", stdout=PIPE)
    async with TimeLimit(0.01, grace=30)():
        time.sleep(0.05)  # noqa: ASYNC251
        assert await process.stdout.readline() == b"crane\n"
    await process.wait()
