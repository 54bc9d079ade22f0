"""The addresses at which a listening server can be reached."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

EVERYWHERE = ("0.0.0.0", "::", "")


def own_url(host: str, port: int) -> str:
    """From this computer."""
    return _url({"::": "::1"}.get(host, "127.0.0.1") if host in EVERYWHERE else host, port)


def lan_url(host: str, port: int) -> str | None:
    """From another computer on its network, if it listens there."""
    if host in EVERYWHERE:
        host = _outward_address()
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_loopback:
            return None
    return None if host == "localhost" else _url(host, port)


def is_own_origin(origin: str, host: str | None, public_url: str | None) -> bool:
    """Whether a request with these Origin and Host headers comes from this server's own page."""
    own = (host, urlsplit(public_url or "").netloc)
    return origin.lower().partition("://")[2] in {name.lower() for name in own if name}


def _outward_address() -> str:
    # Connecting a UDP socket sends nothing: it only asks the kernel which address it would use.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return "localhost"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
