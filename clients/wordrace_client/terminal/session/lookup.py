"""What a player has named: a link, a code or a dictionary.

Each `before_` gives the question to ask if the link gives away a word that can still be played,
or leads to a league that the player may be in already.
"""

import re
import shlex
from dataclasses import dataclass
from urllib.parse import parse_qsl

from wordrace.protocol import Challenge, LeagueView, ListSummary
from wordrace.rules.names import clean_title
from wordrace_client import BadLink, BadRequest, Client, Link, NotFound, Profile
from wordrace_client.links import server_url
from wordrace_client.terminal.text.homework import is_over
from wordrace_client.terminal.text.league_reports import namesake_question
from wordrace_client.terminal.text.wording import daily_name, day_of

_GROUPS = re.compile(r"[0-9a-z]{4}([ -]+[0-9a-z]{4})+", re.IGNORECASE | re.ASCII)
_RECOVERY_CODE = re.compile(r"([0-9a-z]{4}-?){8}", re.IGNORECASE | re.ASCII)
_URL = re.compile(r"https?://[^\s<>()]+", re.IGNORECASE)
_DAILY = re.compile(r"(\S*)/daily/?(?:\?([^\s#]*))?(?:#\S*)?", re.IGNORECASE)
_SIGNING_IN = "which goes to `wordrace me sign-in`. It has not been used."
_TO_CHANGE = "Choose another under Words in the menu (`wordrace home`)"


@dataclass(frozen=True)
class DailyLink(Link):
    """It has no id, since each player gets a game of their own."""

    number: int | None = None
    dictionary: str | None = None


def read_invitation(text: str) -> Link:
    """Whatever can be joined or played, also amid a message such as a shared result."""
    if len(urls := _URL.findall(text)) == 1:
        text = urls[0]
    if not (daily := _DAILY.fullmatch(text.strip().strip("<>()\"'.,;!"))):
        return read_link(text)
    server, query = server_url(daily[1]) if daily[1] else None, dict(parse_qsl(daily[2]))
    if not re.fullmatch(r"[0-9]{0,9}", number := query.get("number", "")):
        raise BadLink("That is a daily's link, but its `number` is not that of a puzzle")
    return DailyLink("", "game", server, int(number) if number else None, query.get("dictionary"))


def read_link(text: str) -> Link:
    """A recovery code is a lasting secret, so it is never sent as a code to look up."""
    if _GROUPS.fullmatch(text.strip()):
        text = re.sub(r"[ -]+", "-", text.strip())
    if _DAILY.fullmatch(text.strip()):
        raise BadLink("That is a daily's link. To play it, run `wordrace join LINK`")
    link = Link.parse(text)
    if link.kind is None and _RECOVERY_CODE.fullmatch(link.id):
        raise BadLink(f"That is a recovery code, {_SIGNING_IN}")
    return link


async def locate(client: Client, link: Link) -> Link:
    """`Client.locate`, which here says where a sign-in code belongs."""
    if isinstance(link, DailyLink):
        return link
    try:
        return await client.locate(link)
    except NotFound as refusal:
        if refusal.reason == "sign_in_code":
            raise BadLink(f"That is a sign-in code, {_SIGNING_IN}") from None
        raise


async def is_class(client: Client, link: Link) -> bool:
    """Whether it leads to a class or homework, where a name is for that place alone."""
    if (link := await locate(client, link)).kind == "match":
        return (await client.watch_match(link)).view.is_class
    return link.kind == "challenge" and (await client.challenge(link.id)).word_count > 1


async def past_homework(client: Client, link: Link) -> Challenge | None:
    """The homework that it leads to, if that has no word left for this player."""
    if (
        link.kind not in (None, "challenge")
        or (link := await locate(client, link)).kind != "challenge"
    ):
        return None
    found = await client.challenge(link.id)
    return found if found.word_count > 1 and is_over(found) else None


async def lists_named(client: Client, name: str) -> list[ListSummary]:
    """The saved list with this id, or else all with this title."""
    lists, name = await client.saved_lists(), clean_title(name).casefold()
    by_id = [one for one in lists if one.id.casefold() == name]
    return by_id or [one for one in lists if one.title.casefold() == name]


async def find_list(client: Client, name: str) -> ListSummary:
    if not (found := await lists_named(client, name)):
        raise BadRequest(f"You have no list called {name}. `wordrace lists` shows yours")
    if len(found) > 1:
        ids = ", ".join(f"{one.id} ({day_of(one.changed_at)})" for one in found)
        raise BadRequest(f"You have {len(found)} lists called {name}. Give the id of one: {ids}")
    return found[0]


async def before_joining(client: Client, link: Link) -> str | None:
    if (link := await locate(client, link)).kind == "league":
        return await namesake_question(client, link)
    if link.kind != "challenge":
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


async def daily_command(client: Client, profile: Profile, league: LeagueView) -> str:
    """What to run for the daily that counts in this league."""
    default = (await client.info()).daily_dictionary
    name = league.dictionary or default
    is_usual = name == (profile.dictionary() or default)
    return "wordrace play --daily" + f" --dictionary {shlex.quote(name)}" * (not is_usual)
