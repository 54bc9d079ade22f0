"""Write, load and benchmark bots. A bot is a function from a `Turn` to a word."""

from wordrace_client.bots.bot import Answer, Bot
from wordrace_client.bots.errors import (
    BotCrashed,
    BotError,
    BotNotLoaded,
    BotTimedOut,
    IllegalWord,
    OutsideFault,
)
from wordrace_client.bots.loading import BotSpec
from wordrace_client.bots.turn import Refused, Turn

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
