"""Runs a Python bot file as an `--exec` program, so that it can be put in a sandbox.

Try it with: wordrace bench --exec "python examples/exec_file.py examples/first_bot.py"
"""

import asyncio
import json
import os
import random
import sys

import msgspec

from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots import BotError, BotSpec, IllegalWord, Refused, Turn

# The bot may print and read as it likes, so the messages get streams of their own.
messages, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)


async def play(path):
    random.seed("loading")
    game = ""
    async with BotSpec.named(path).load(time_limit=None, own_process=True) as bot:
        for message in map(json.loads, messages):
            if message["type"] == "words":
                words = Dictionary.of(message["dictionary"], message["answers"], message["guesses"])
            elif message["type"] == "turn":
                if message["game"] != game:
                    bot.forget(game)
                    game = message["game"]
                    random.seed(game)
                turn = Turn(
                    game,
                    msgspec.convert(message["settings"], Settings),
                    words,
                    msgspec.convert(message["rows"], tuple[Row, ...]),
                    refused=msgspec.convert(message["refused"], tuple[Refused, ...]),
                )
                try:
                    word = await bot.guess(turn)
                except IllegalWord as error:
                    word = " ".join(error.refused[-1].word.split())  # Wordrace is the judge.
                replies.write(f"{word}\n".encode(errors="replace"))


try:
    asyncio.run(play(sys.argv[1]))
except BotError as error:
    sys.exit(f"{error.trace}\n{error}".strip())
