"""Moves the running loop's clock forward, so that timers run with their real delays, at once."""

import asyncio

_STEP = 0.05


class LoopClock:
    def __init__(self):
        loop = asyncio.get_running_loop()
        real_time, self._ahead = loop.time, 0
        loop.time = lambda: real_time() + self._ahead

    def jump(self, seconds):
        """As if the process had been frozen for this long."""
        self._ahead += seconds

    async def run(self, seconds):
        """As if the process had been running for this long."""
        for _ in range(round(seconds / _STEP)):
            self.jump(_STEP)
            await asyncio.sleep(0)
            await asyncio.sleep(0)  # timers that have become due run after this task
