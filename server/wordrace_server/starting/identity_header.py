"""Reads whom a trusted proxy has signed in."""

from collections.abc import Mapping
from ipaddress import ip_address, ip_network
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from wordrace_server.process.addresses import is_own_origin
from wordrace_server.services.caller import Vouched
from wordrace_server.services.players.persons import read_identity
from wordrace_server.settings import ServerSettings


class IdentityHeader:
    """Puts `vouched` in the scope. It must see the peer before `X-Forwarded-For` replaces it."""

    def __init__(self, app: Any, settings: ServerSettings) -> None:
        assert settings.identity_header
        self._app = ProxyHeadersMiddleware(app, list(settings.trusted_proxies))
        self._name = settings.identity_header.lower().encode()
        self._proxies = [ip_network(proxy) for proxy in settings.trusted_proxies]
        self._public_url = settings.public_url

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (peer := scope.get("client")) and self._trusts(peer[0]):
            said = [value for name, value in scope["headers"] if name == self._name]
            if len(said) == 1 and (identity := read_identity(said[0])):
                headers = dict(scope["headers"])
                in_browser = headers.get(b"user-agent", b"").startswith(b"Mozilla/")
                scope["vouched"] = Vouched(identity, self._is_meant(headers), in_browser)
        await self._app(scope, receive, send)

    def _trusts(self, host: str) -> bool:
        peer = ip_address(host)
        return any(peer in network for network in self._proxies)

    def _is_meant(self, headers: Mapping[bytes, bytes]) -> bool:
        """The proxy knows a browser by a cookie or an address, whichever site has it ask."""
        if headers.get(b"sec-fetch-site", b"none") not in (b"none", b"same-origin"):
            return False
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        return not origin or is_own_origin(origin, host, self._public_url)
