"""What a chat shows of a link. It says what the link is for, and never a word or who plays."""

import asyncio
import html
import re
from contextlib import suppress
from typing import NamedTuple

from wordrace.refusals import Refusal
from wordrace_server.api.call import Call
from wordrace_server.api.page_text import Catalogue
from wordrace_server.store.records import CHALLENGE, GAME, LEAGUE, MATCH

PICTURE = "preview.png"
#: The page is what tells a player that Redis is away, so it waits for Redis no longer than this.
_PATIENCE_SECONDS = 1


class Preview(NamedTuple):
    title: str
    description: str


async def preview_tags(request: Call, text: Catalogue) -> str:
    """The Open Graph tags of the address that is asked for."""
    preview = Preview("Wordrace", text["page.description"])
    if code := request.path_params.get("id"):
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                preview = await _of_record(request, code, text) or preview
    elif "bot" in request.path_params:
        preview = Preview(text["page.bot"], text["page.botDescription"])
    elif request.scope["path"] == "/daily":
        preview = _of_daily(request.query_params.get("number", ""), text)
    # Chats follow no relative address.
    asked = f"{request.scope['scheme']}://{request.headers.get('Host', '')}"
    root = (request.node.settings.public_url or asked).rstrip("/")
    tags = preview._asdict() | {"image": f"{root}/static/{PICTURE}"}
    return "\n".join(
        f'<meta property="og:{name}" content="{html.escape(value)}">'
        for name, value in tags.items()
    )


def _of_daily(number: str, text: Catalogue) -> Preview:
    """A link without a number is for any day, and a chat keeps its preview."""
    numbered = re.fullmatch(r"[0-9]{1,7}", number)
    title = text["game.title.daily"].format(number=number) if numbered else text["page.daily"]
    return Preview(title, text["dailyLink.invitation"])


async def _of_record(request: Call, code: str, text: Catalogue) -> Preview | None:
    """A preview shows that a code is right, so it is under the limit on guessing codes."""
    store = request.node.store
    found = await request.node.destinations.find(request.stranger, code)
    if found.kind == MATCH.name or found.match:
        if stored := await store.read(MATCH, found.match or found.current or found.id):
            return Preview(stored.match.title or text["game.title.match"], text["page.match"])
    elif found.kind == LEAGUE.name:
        if league := await store.read(LEAGUE, found.id):
            return Preview(league.league.name, text["page.league"])
    elif found.kind != GAME.name:
        if (challenge := await store.read(CHALLENGE, found.id)) is None:
            return None
        if challenge.is_homework:
            return Preview(challenge.title or text["homework.title"], text["page.homework"])
        return Preview(challenge.title or text["game.title.challenge"], text["page.challenge"])
    elif game := await store.read(GAME, found.id):
        if game.game.settings.mode == "race":
            return Preview(text["game.title.race"], text["page.race"])
        return Preview(text["page.game"], text["page.description"])
    return None
