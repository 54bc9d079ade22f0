"""Server addresses and links, as people type them and as they send them."""

import ipaddress
import re
import reprlib
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlencode, urlsplit

from wordrace.protocol import ServerInfo
from wordrace.refusals import BadRequest
from wordrace.rules import Settings
from wordrace.text import printable
from wordrace_client.errors import BadLink

Kind = Literal["game", "challenge", "match", "league"]
Page = Kind | Literal["bot"]
Reach = Literal["computer", "network", "internet"]

#: By their first letter, which is the one in a link.
KINDS: dict[str, Kind] = {"g": "game", "c": "challenge", "m": "match", "l": "league"}
_CODE = re.compile(r"[A-Za-z0-9_-]{1,64}")
_LINK = re.compile(rf"(?:(.*)/)?([gcml])/({_CODE.pattern})/?", re.IGNORECASE)
_BOT_LINK = re.compile(rf"(?:(.*)/)?b/({_CODE.pattern})/?(?:[?#].*)?")
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_LOCAL_NAMES = (".local", ".lan", ".home.arpa", ".internal")
_ADVICE: dict[Reach, str] = {
    "computer": "Only this computer can open this link."
    " For friends on your network, run `wordrace serve --host 0.0.0.0`."
    " For friends elsewhere, run `wordrace serve --share`.",
    "network": "Anyone on the same network can open this link."
    " For friends elsewhere, run `wordrace serve --share`.",
    "internet": "Anyone with this link can open it.",
}


@dataclass(frozen=True)
class Link:
    """What somebody was sent. A bare code has no `server` and no `kind`."""

    id: str
    kind: Kind | None = None
    server: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `[SERVER]/g/ID`, the same with `c`, `m` or `l`, or a code. Raises `BadLink`.

        With no scheme, a public name without a port gets https, and any other address gets http.
        """
        # Chat programs wrap links in brackets, and sentences end in punctuation.
        bare = re.split(r"[?#]", text.strip().strip("<>()\"'.,;!"))[0]
        if _CODE.fullmatch(bare):
            return cls(bare)
        if not (found := _LINK.fullmatch(bare)):
            raise BadLink(
                f"{reprlib.repr(text)} is not a link or a code."
                " A link looks like http://HOST/g/K7QM2XWP"
            )
        server, letter, code = found.groups()
        return cls(code, KINDS[letter.lower()], server_url(server) if server else None)


@dataclass(frozen=True)
class Invitation:
    """A link to send. Its `reach` is this `computer`, its `network` or the `internet`."""

    url: str
    reach: Reach

    @property
    def advice(self) -> str:
        """Who can open the link and how to widen that, in a sentence or two."""
        return _ADVICE[self.reach]

    def __str__(self) -> str:
        return self.url


def parsed(link: str | Link, *wanted: Kind) -> Link:
    """A link of one of these kinds, or a bare code."""
    link = Link.parse(link) if isinstance(link, str) else link
    if link.kind not in (None, *wanted):
        raise BadRequest(f"That is the link of a {link.kind}, not of a {wanted[0]}")
    return link


def read_bot(text: str) -> Link:
    """The link of a bot's page gives its id and server. Any other text stays as it is."""
    if not (found := _BOT_LINK.fullmatch(text.strip())):
        return Link(text.strip())
    return Link(found[2], server=server_url(found[1]) if found[1] else None)


def invitation(server: str, info: ServerInfo, kind: Page, id: str) -> Invitation:
    return _furthest(server, info, f"{kind[0]}/{id}")


def daily(server: str, info: ServerInfo, settings: Settings) -> Invitation:
    """For a browser. It names the puzzle, so it means the same word to everybody on any day."""
    series = {"dictionary": settings.series} if settings.series else {}
    return _furthest(server, info, f"daily?{urlencode({'number': settings.number} | series)}")


def _furthest(server: str, info: ServerInfo, path: str) -> Invitation:
    """The link that reaches furthest, from the client's own address and the server's."""
    base = info.public_url or (info.lan_url if reach(server) == "computer" else None) or server
    return Invitation(printable(f"{base.rstrip('/')}/{path}"), reach(base))


def server_url(text: str) -> str:
    """One spelling for each address. With no scheme, a public name without a port gets https."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise _no_address(text) from None
    if "@" in parts.netloc:
        raise BadLink("A server's address cannot hold a user name or password")
    if not _HOST.fullmatch(host) or not text.isprintable() or " " in text or port == 0:
        raise _no_address(text)
    public = _reach_of(host) == "internet" and not _ip(host) and port is None
    scheme = parts.scheme or ("https" if public or port == 443 else "http")
    scheme = {"ws": "http", "wss": "https"}.get(scheme, scheme)
    if scheme not in ("http", "https"):
        raise _no_address(text)
    if ":" in host:
        host = f"[{host}]"
    if port not in (None, 443 if scheme == "https" else 80):
        host += f":{port}"
    return f"{scheme}://{host}{parts.path.rstrip('/').removesuffix('/v1/ws')}"


def reach(url: str) -> Reach:
    try:
        return _reach_of(urlsplit(url).hostname or "")
    except ValueError:
        return "internet"


def _reach_of(host: str) -> Reach:
    if address := _ip(host):
        if address.is_loopback or address.is_unspecified:
            return "computer"
        return "internet" if address.is_global else "network"
    if host == "localhost" or host.endswith(".localhost"):
        return "computer"
    return "network" if "." not in host or host.endswith(_LOCAL_NAMES) else "internet"


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _no_address(text: str) -> BadLink:
    return BadLink(f"{reprlib.repr(text)} is not a server's address, such as http://localhost:8000")
