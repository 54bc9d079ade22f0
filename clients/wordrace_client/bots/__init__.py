"""Write, load and benchmark bots. A bot is a function from a `Turn` to a word."""

from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotCrashed, BotError, BotNotLoaded, BotTimedOut, IllegalWord
from wordrace_client.bots.loading import TIME_LIMIT, BotSpec
from wordrace_client.bots.turn import Turn

__all__ = [
    "TIME_LIMIT",
    "Bot",
    "BotCrashed",
    "BotError",
    "BotNotLoaded",
    "BotSpec",
    "BotTimedOut",
    "IllegalWord",
    "Turn",
]
