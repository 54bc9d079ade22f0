"""Write, load and benchmark bots. A bot is a function from a `Turn` to a word."""

from typing import TYPE_CHECKING

from wordrace.imports import on_first_use
from wordrace_client.bots.errors import (
    BotCrashed,
    BotError,
    BotNotLoaded,
    BotTimedOut,
    IllegalWord,
    OutsideFault,
)
from wordrace_client.bots.turn import Refused, Turn

if TYPE_CHECKING:
    from wordrace_client.bots.bot import Answer, Bot
    from wordrace_client.bots.loading import BotSpec

__all__ = [
    "Answer",
    "Bot",
    "BotCrashed",
    "BotError",
    "BotNotLoaded",
    "BotSpec",
    "BotTimedOut",
    "IllegalWord",
    "OutsideFault",
    "Refused",
    "Turn",
]

# Loaded on first use, so that a process which only runs a bot's file pays for no asyncio.
_MODULES = {"Answer": "bot", "Bot": "bot", "BotSpec": "loading"}

if not TYPE_CHECKING:
    __getattr__ = on_first_use(__name__, _MODULES)
