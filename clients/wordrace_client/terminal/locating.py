"""Where a link or a code leads today."""

import re

from wordrace_client import BadLink, Client, Link, NotFound
from wordrace_client.links import KINDS

_GROUPS = re.compile(r"[0-9a-z]{4}([ -]+[0-9a-z]{4})+", re.IGNORECASE | re.ASCII)
_RECOVERY_CODE = re.compile(r"([0-9a-z]{4}-?){8}", re.IGNORECASE | re.ASCII)
_SIGNING_IN = "which goes to `wordrace me sign-in`. It has not been used."


def read_link(text: str) -> Link:
    """A recovery code is a lasting secret, so it is never sent as a code to look up."""
    if _GROUPS.fullmatch(text.strip()):
        text = re.sub(r"[ -]+", "-", text.strip())
    link = Link.parse(text)
    if link.kind is None and _RECOVERY_CODE.fullmatch(link.id):
        raise BadLink(f"That is a recovery code, {_SIGNING_IN}")
    return link


async def locate(client: Client, link: Link) -> Link:
    """A race leads to its latest rematch, and a round to its match."""
    try:
        found = await client.look_up(link.id)
    except NotFound as refusal:
        if refusal.reason == "sign_in_code":
            raise BadLink(f"That is a sign-in code, {_SIGNING_IN}") from None
        if refusal.reason == "no_such_code":
            raise
        # An older server has no such route, and takes the link as it is.
        return link
    if found.kind != "game":
        return Link(found.id, KINDS.get(found.kind[0]), link.server)
    view = await client.rest.view(found.current or found.id)
    if view.match:
        return Link(view.match, "match", link.server)
    latest = Link(view.id, "game", link.server)
    # One answer follows only so many rematches.
    return await locate(client, latest) if view.rematch and view.id != found.id else latest
