"""Where a link or a code leads today."""

from wordrace_client import Client, Link, NotFound
from wordrace_client.links import KINDS


async def locate(client: Client, link: Link) -> Link:
    """A race leads to its latest rematch, and a round to its match."""
    try:
        found = await client.look_up(link.id)
    except NotFound as refusal:
        # An older server has no such route, and takes the link as it is.
        if refusal.reason == "no_such_code":
            raise
        return link
    if found.kind != "game":
        return Link(found.id, KINDS.get(found.kind[0]), link.server)
    view = await client.rest.view(found.current or found.id)
    if view.match:
        return Link(view.match, "match", link.server)
    latest = Link(view.id, "game", link.server)
    # One answer follows only so many rematches.
    return await locate(client, latest) if view.rematch and view.id != found.id else latest
