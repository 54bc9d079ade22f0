"""A second copy of a browser's token, for when the browser has deleted what scripts stored.

Only the browser client's own page may use these routes, and no other route reads the cookie.
"""

from litestar import Response, delete, post, put
from litestar.datastructures import Cookie

from wordrace.protocol import Credentials, Done
from wordrace.refusals import Forbidden
from wordrace_server.api.call import Call
from wordrace_server.process.addresses import is_own_origin

# The cookie names no Path, so a browser gives it this route's folder, under whatever prefix the
# browser sees. It is therefore sent to no other route, and to no server under another prefix.
_ROUTE = "/v1/browser/cookie"
#: The longest that browsers allow.
_LASTS_SECONDS = 400 * 24 * 3600


@put(_ROUTE, include_in_schema=False)
async def keep(request: Call) -> Response[Done]:
    """Set or renew the cookie, from the token in `Authorization`."""
    page = _page(request)
    await request.player()
    return Response(Done(), headers=_setting(page, request.token))


@post(_ROUTE, status_code=200, include_in_schema=False)
async def recall(request: Call) -> Response[Credentials | None]:
    """The player whom the proxy has signed in, or that of the cookie, which is renewed, or null."""
    page, caller = _page(request), request.stranger
    token = request.cookies.get(_name(page)) or None
    if caller.vouched:
        found = await request.node.entrance.recall(caller, token)
        return Response(found, headers=_setting(page, found.token))
    if token is None:
        return Response(None)
    await request.node.players.authenticate(caller, token)
    player = caller.player
    found = Credentials(player.id, player.name, player.bot, token)
    return Response(found, headers=_setting(page, token))


@delete(_ROUTE, status_code=200, include_in_schema=False)
async def clear(request: Call) -> Response[Done]:
    return Response(Done(), headers=_setting(_page(request), None))


def _page(request: Call) -> str:
    """The page's origin. Its scheme and port are the browser's, whatever proxy stands between."""
    origin = request.headers.get("origin", "")
    if not is_own_origin(origin, request.headers.get("host"), request.node.settings.public_url):
        raise Forbidden("Only this server's own page may use its cookie", reason="not_own_page")
    return origin


def _name(page: str) -> str:
    """A host's ports share their cookies, so the name tells them apart."""
    port = page.rpartition(":")[2]
    name = f"wordrace-{port}" if port.isascii() and port.isdigit() else "wordrace"
    return f"__Secure-{name}" if page.startswith("https:") else name


def _setting(page: str, token: str | None) -> dict[str, str]:
    cookie = Cookie(
        key=_name(page),
        value=token,
        path="",
        max_age=_LASTS_SECONDS if token else 0,
        secure=page.startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return {"Set-Cookie": cookie.to_header(header="").strip(), "Cache-Control": "no-store"}


ROUTES = [keep, recall, clear]
