"""A bot at one board of a live game."""

import asyncio
import random
import time
from contextlib import suppress

from wordrace.protocol import View
from wordrace.refusals import BoardClosed, HardMode, NotInWordList, WrongLength, WrongRow
from wordrace.rules import Row
from wordrace.words import Dictionary
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotError, IllegalWord
from wordrace_client.bots.turn import Refused, Turn
from wordrace_client.game import Game

HUMAN_PACE = 10.0
_chance = random.Random()


async def play_board(
    bot: Bot, game: Game, dictionary: Dictionary, pace: float | None, refused: list[Refused]
) -> None:
    """Guess until the board closes. Without a `pace`, it is human while a person is playing.

    The answers that were not allowed are added to `refused`.
    """
    try:
        while game.my_turn:
            row = _next_row(game.view)
            move = asyncio.create_task(_move(bot, game, dictionary, pace, refused))
            # The clock may run out, or the connection be given up, while the bot thinks.
            gone = asyncio.create_task(_until_past(game, row))
            try:
                await asyncio.wait([move, gone], return_when=asyncio.FIRST_COMPLETED)
                if move.done():
                    move.result()
                await gone
            finally:
                move.cancel()
                gone.cancel()
                await asyncio.gather(move, gone, return_exceptions=True)
    except BotError as error:
        refused += error.refused
        raise
    finally:
        bot.forget(game.id)


async def _until_past(game: Game, row: int) -> None:
    await game.wait_for(lambda view: not game.my_turn or _next_row(view) != row)


async def _move(
    bot: Bot, game: Game, dictionary: Dictionary, pace: float | None, refused: list[Refused]
) -> None:
    began, view = time.monotonic(), game.view
    assert view.me
    rows = tuple(Row(row.word or "", row.marks or "", row.ms or 0) for row in view.me.rows)
    rivals = tuple(view.rivals)
    turn = Turn(view.id, view.settings, dictionary, rows, rivals, game.time_left, clue=view.clue)
    answer = await bot.answer(turn)
    word = answer.word
    refused += answer.refused
    thought = time.monotonic() - began
    if pace is not None:
        await asyncio.sleep(pace - thought)
    elif _a_person_plays(game.view):
        with suppress(TimeoutError):
            async with asyncio.timeout(human_pause(view) - thought):
                await game.wait_for(lambda view: not _a_person_plays(view))
    try:
        # Either refusal means that the board has moved on, and a push is about to say how.
        with suppress(BoardClosed, WrongRow):
            await game.guess(word, len(rows) + 1)
    except (HardMode, NotInWordList, WrongLength) as refusal:
        error = IllegalWord(bot.name, f"played {word!r}: {refusal.detail}", turn)
        raise error.offering(word, refusal.detail) from None


def human_pause(view: View) -> float:
    """As for a house bot: an opener takes half, and a short clock still allows every row."""
    pace, settings = HUMAN_PACE, view.settings
    if settings.clock:
        pace = min(pace, settings.clock / (2 * settings.max_guesses))
    return pace * _chance.uniform(0.6, 1.4) / (2 if _next_row(view) == 1 else 1)


def _a_person_plays(view: View) -> bool:
    unlisted = view.player_count > len(view.players)
    return unlisted or any(not rival.bot and rival.status == "playing" for rival in view.rivals)


def _next_row(view: View) -> int:
    return len(view.me.rows) + 1 if view.me else 1
