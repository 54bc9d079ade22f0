"""Which proxy leads to a URL. httpx and websockets would each read the variables differently."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

# The proxy always looks up the name: httpx cannot do otherwise, and this computer may not know it.
_SCHEMES = {"http": "http", "https": "https"} | dict.fromkeys(
    ("socks", "socks5", "socks5h"), "socks5h"
)
_PORTS = {"http": 80, "https": 443, "socks5h": 1080}
#: A proxy's loopback is not ours, whatever the variables say.
_THIS_COMPUTER = ("127.0.0.0/8", "::1", "0.0.0.0", "::")


class BadProxy(ValueError):
    """Its message does not quote the variable, which may hold a password."""


def proxy_for(url: str) -> str | None:
    """The proxy's URL, in a form that both libraries take, or None to connect directly."""
    target, proxies = urlsplit(url), getproxies()
    kind = target.scheme if target.scheme in proxies else "all"
    if kind not in proxies or _is_exempt(target.hostname or "", target.netloc, proxies.get("no")):
        return None
    given = proxies[kind].strip()
    with suppress(ValueError, KeyError):
        proxy = urlsplit(given if "://" in given else f"http://{given}")
        scheme = _SCHEMES[proxy.scheme]
        if (host := proxy.hostname) and "@" not in proxy.path + proxy.query + proxy.fragment:
            login = f"{proxy.username}:{proxy.password or ''}@" if proxy.username else ""
            host = f"[{host}]" if ":" in host else host.encode("idna").decode()
            return f"{scheme}://{login}{host}:{proxy.port or _PORTS[scheme]}"
    raise BadProxy(
        f"{kind.upper()}_PROXY is not the address of an HTTP or SOCKS5 proxy, such as"
        " http://host:3128 or socks5://host:1080. A password in it must be percent-encoded"
    )


def _is_exempt(host: str, netloc: str, no_proxy: str | None) -> bool:
    """The standard library knows names, ports and the system's own list, but not networks."""
    for entry in (*_THIS_COMPUTER, *(no_proxy or "").split(",")):
        with suppress(ValueError):
            if entry.strip() == "*" or ip_address(host) in ip_network(entry.strip(" []"), False):
                return True
    return f".{host}".endswith(".localhost") or bool(proxy_bypass(netloc.rpartition("@")[2]))
