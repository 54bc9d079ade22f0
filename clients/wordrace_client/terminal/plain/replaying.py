"""A replay, line by line."""

import asyncio
from collections.abc import Callable
from functools import partial

from wordrace.protocol import View
from wordrace_client.terminal import wording
from wordrace_client.terminal.plain import narration


async def tell_replay(game: View, speed: float, say: Callable[[str], None]) -> None:
    say(narration.introduction(game))
    spoken = partial(narration.spoken_row, language=game.settings.language)
    rows = [
        (row.ms or 0, f"{wording.name_of(game, player)}, guess {number}: {spoken(row)}.")
        for player in game.players
        for number, row in enumerate(player.rows, 1)
    ]
    loop = asyncio.get_running_loop()
    began = loop.time()
    for ms, line in sorted(rows):
        await asyncio.sleep(began + ms / 1000 / speed - loop.time())
        say(f"{wording.clock(ms)} {line}")
    for line in narration.result(game):
        say(line)
