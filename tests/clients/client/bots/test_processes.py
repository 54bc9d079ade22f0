import asyncio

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
