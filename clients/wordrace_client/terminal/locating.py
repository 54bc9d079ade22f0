"""Where a link or a code leads today."""

import re

from wordrace_client import BadLink, Client, Link, NotFound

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
    """`Client.locate`, which here says where a sign-in code belongs."""
    try:
        return await client.locate(link)
    except NotFound as refusal:
        if refusal.reason == "sign_in_code":
            raise BadLink(f"That is a sign-in code, {_SIGNING_IN}") from None
        raise
