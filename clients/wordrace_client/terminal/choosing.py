"""The dictionary that a player plays in: the one that they name, or else the one they chose."""

import shlex

from wordrace.protocol import LeagueView
from wordrace_client import BadRequest, Client, Profile

_TO_CHANGE = "Choose another under Words in the menu (`wordrace home`)"


async def dictionary_for(client: Client, profile: Profile, named: str | None = None) -> str | None:
    """None leaves it to the server. One that it does not offer is refused with those it does."""
    if (name := profile.dictionary() if named is None else named) is None:
        return None
    offered = [dictionary.name for dictionary in await client.dictionaries()]
    if name in offered:
        return name
    known = f"This server has: {', '.join(sorted(offered))}"
    if named is None:
        raise BadRequest(f"Your dictionary, {name}, is no longer on offer. {known}. {_TO_CHANGE}")
    raise BadRequest(f"There is no such dictionary here. {known}")


async def remember(client: Client, profile: Profile, name: str | None) -> None:
    if name is not None and not (await client.info()).daily_dictionary:
        raise BadRequest("This server is an older one, with a single daily and quick match")
    await profile.save_dictionary(name)


async def daily_command(client: Client, profile: Profile, league: LeagueView) -> str:
    """What to run for the daily that counts in this league."""
    default = (await client.info()).daily_dictionary
    name = league.dictionary or default
    is_usual = name in ("", profile.dictionary() or default)
    return "wordrace play --daily" + f" --dictionary {shlex.quote(name)}" * (not is_usual)
