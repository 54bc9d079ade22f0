"""The bots that a player has named: house bots and residents."""

from collections.abc import Sequence
from contextlib import suppress

from wordrace.protocol import ListedBot
from wordrace.rules.names import likeness, numbered
from wordrace.validation import quoted
from wordrace_client import BadRequest, Client, Forbidden, GameFull, NotFound
from wordrace_client.links import read_bot

_NAMED_IN_A_REFUSAL = 20


async def find_bots(client: Client, names: Sequence[str]) -> list[ListedBot]:
    """Each is a name in any case, an id or the link of a page. The bot may be busy or offline."""
    listed = await client.bots() if names else []
    found = [await _find(client, listed, read_bot(name).id) for name in names]
    for bot in found:
        if bot.id == client.player_id:
            raise BadRequest(f"{bot.name} cannot race itself. Give one of the two another --name")
        if not bot.house and found.count(bot) > 1:
            raise BadRequest(f"{bot.name} can take only one seat. Only a house bot takes several")
    return found


def require_free(bots: Sequence[ListedBot]) -> None:
    """Before a lobby is made for them. The server has the last word when they are added."""
    for bot in bots:
        if not bot.online:
            raise NotFound("{name} is not online now", reason="bot_offline", name=bot.name)
        if bot.busy:
            busy = "{name} is busy with other games. Try again soon"
            raise GameFull(busy, reason="bot_busy", name=bot.name)


async def _find(client: Client, listed: list[ListedBot], name: str) -> ListedBot:
    """An id comes first, since anybody can take any name. Then the house bots do."""
    if bot := next((bot for bot in listed if bot.id == name), None):
        return bot
    if bot := next((bot for bot in listed if likeness(bot.name) == likeness(name)), None):
        if not bot.house and (others := await _namesakes(client, listed, bot)):
            ids = ", ".join(each.id for each in [bot, *others][:_NAMED_IN_A_REFUSAL])
            raise BadRequest(
                f'{len(others) + 1} bots are called "{bot.name}". Give the link or id of one: {ids}'
            )
        return bot
    if name.isascii() and name.isalnum():
        with suppress(NotFound, BadRequest):
            return await client.bot(name)
    names = ", ".join(bot.name for bot in listed[:_NAMED_IN_A_REFUSAL])
    if more := len(listed[_NAMED_IN_A_REFUSAL:]):
        names += f" and {more} more"
    raise BadRequest(f'No bot called "{quoted(name)}" is online. This server has {names}')


async def _namesakes(client: Client, listed: list[ListedBot], bot: ListedBot) -> list[ListedBot]:
    """The list numbers them. Only its page tells whether a number is part of a bot's own name."""

    async def was_numbered(other: ListedBot) -> bool:
        with suppress(NotFound, Forbidden):
            return (await client.bot(other.id)).name != other.name
        return True

    looks = {likeness(numbered(bot.name, number)) for number in range(2, len(listed) + 1)}
    return [each for each in listed if likeness(each.name) in looks and await was_numbered(each)]
