"""A bot's Python file behind the common interface, in this process."""

import asyncio
import inspect

from wordrace_client.bots.bot import Bot
from wordrace_client.bots.bot_file import BotFile, Raised, awaited
from wordrace_client.bots.threads import SideLoop, in_thread
from wordrace_client.bots.turn import Turn


class PythonFileBot(Bot):
    def __init__(self, file: BotFile, time_limit: float | None, retries: int) -> None:
        super().__init__(file.name, time_limit, retries)
        self._file = file
        self._side_loop: SideLoop | None = None

    def forget(self, game: str) -> None:
        self._file.forget(game)

    async def _start(self) -> None:
        await in_thread(self._file.load)

    async def _stop(self) -> None:
        if self._side_loop:
            self._side_loop.stop()
            self._side_loop = None
        self._file.unload()

    async def _think(self, turn: Turn) -> object:
        asking = asyncio.ensure_future(self._ask(turn))
        try:
            # Not `asyncio.timeout`, whose TimeoutError looks the same as one from the bot.
            await asyncio.wait([asking], timeout=self.time_limit)
            if not asking.done():
                raise self._late(turn)
            answer = asking.result()
        finally:
            asking.cancel()
        if isinstance(answer, Raised):
            raise answer.as_crash(self.name, turn)
        return answer

    async def _ask(self, turn: Turn) -> object:
        answer = await in_thread(lambda: self._file.call(turn))
        if inspect.isawaitable(answer):
            self._side_loop = self._side_loop or SideLoop()
            return await self._side_loop.run(awaited(answer))
        return answer
