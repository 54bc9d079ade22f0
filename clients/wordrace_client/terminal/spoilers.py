"""What to ask before following a link that gives away a word which can still be played.

Each gives None if the link spoils nothing.
"""

from wordrace_client import Client, Link
from wordrace_client.terminal.locating import locate
from wordrace_client.terminal.wording import daily_name


async def before_joining(client: Client, link: Link) -> str | None:
    if (link := await locate(client, link)).kind != "challenge":
        return None
    challenge = await client.challenge(link.id)
    if challenge.game or (number := challenge.spoils_daily) is None:
        return None
    daily = daily_name(number, challenge.spoils_series)
    return f"This is the word of {daily}, which you have yet to finish. Play it anyway?"


async def before_watching(client: Client, link: Link) -> str | None:
    return await before_looking_back(client, await locate(client, link))


async def before_looking_back(client: Client, link: Link) -> str | None:
    if link.kind not in (None, "game") or not (await client.rest.view(link.id)).spoiler:
        return None
    return "This game's word is now a challenge, which you could still play. Show it anyway?"
