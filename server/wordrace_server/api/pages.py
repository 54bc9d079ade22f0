"""The browser client: one page at several addresses, and its static files.

Every URL in the page is relative, so it works under any prefix that a proxy strips.
"""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from litestar import HttpMethod, Request, Response, route
from litestar.handlers import HTTPRouteHandler

from wordrace.refusals import NotFound
from wordrace_server.api.call import Call
from wordrace_server.api.page_text import COOKIE, choose_language, in_language, read_catalogues
from wordrace_server.api.previews import PICTURE, preview_tags
from wordrace_server.api.problems import to_response

# Not `mimetypes`: on Windows it reads the registry, where .js may be text/plain.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # A game's address is its invitation.
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_BY_LANGUAGE = "Accept-Encoding, Accept-Language, Cookie"
_DEEPEST = 20
_READ = [HttpMethod.GET, HttpMethod.HEAD]
_MAIN = "js/main.js"
# By the start of an address, the screen that the client will import on demand to show it.
_SCREENS = {
    "/": "js/home/home.js",
    "/da": "js/home/daily-link.js",
    "/g/": "js/game/phases.js",
    "/c/": "js/home/challenge.js",
    "/m/": "js/match/arrival.js",
    "/b/": "js/bots/page.js",
    "/l/": "js/league/page.js",
}
_STATIC_IMPORT = re.compile(r'\bfrom "(\.[^"]+\.js)"')
# Only a comment that has its lines to itself, so nothing in a one-line string is taken for one.
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\r?$", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)
_SHEET_IMPORT = re.compile(rb'^@import "(\w+\.css)";', re.MULTILINE)


class File(NamedTuple):
    """A file that is ready to be sent."""

    media_type: str
    plain: bytes
    gzipped: bytes
    etag: str


class Site(NamedTuple):
    routes: list[HTTPRouteHandler]
    #: Answers a request that no route takes.
    not_found: Callable[[Call, Exception], Response[bytes]]


def read_site(root: Path) -> Site:
    """Handlers for the client in `root`, which is read once, now."""
    files = {
        path.relative_to(root).as_posix(): prepare(_as_sent(path), MEDIA_TYPES[path.suffix])
        for path in sorted(root.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    template = (root / "index.html").read_text("utf-8")
    missing = (root / "missing.html").read_text("utf-8")
    catalogues = read_catalogues(root / "text")

    def language_of(request: Call) -> str:
        return choose_language(
            catalogues, request.cookies.get(COOKIE, ""), request.headers.get("Accept-Language", "")
        )

    @lru_cache(maxsize=64)
    def shell(way: str, screen: str, language: str) -> str:
        # Naming the modules in the page fetches them at once, not one level of imports at a time.
        preloads = "\n".join(
            f'<link rel="modulepreload" href="{{root}}static/{name}">'
            for name in sorted(with_imports(files, _MAIN, screen))
        )
        html = template.replace("<!-- modules -->", preloads).replace("{root}", way)
        return in_language(html, catalogues, language)

    @lru_cache(maxsize=64)
    def previewed(html: str, tags: str) -> File:
        # Last of all, so that nothing in a title is taken for a placeholder.
        return prepare(html.replace("<!-- preview -->", tags).encode(), "text/html")

    @route(
        [
            *("/", "/daily", "/g/{id:str}", "/c/{id:str}", "/m/{id:str}", "/l/{id:str}"),
            *("/lists", "/lists/{list:str}", "/lists/{list:str}/homework"),
            *("/m/{id:str}/report", "/c/{id:str}/report", "/b/{bot:str}"),
        ],
        http_method=_READ,
        include_in_schema=False,
    )
    async def page(request: Call) -> Response[bytes]:
        screen, language = _SCREENS.get(request.scope["path"][:3], _MAIN), language_of(request)
        tags = await preview_tags(request, catalogues[language])
        response = respond(request, previewed(shell(way_to_root(request), screen, language), tags))
        response.set_header("Vary", _BY_LANGUAGE)
        return response

    @route("/static/{name:path}", http_method=_READ, include_in_schema=False)
    async def static(request: Call) -> Response[bytes]:
        name = request.path_params["name"].lstrip("/")
        if name not in files:
            raise NotFound("There is no such file", reason="no_such_file")
        response = respond(request, files[name])
        if name == PICTURE:  # a chat in a browser shows it from here
            response.set_header("Cross-Origin-Resource-Policy", "cross-origin")
        return response

    def not_found(request: Call, error: Exception) -> Response[bytes]:
        # Not only at the start, so that a program with a wrong prefix is answered as one.
        if request.scope.get("method") not in _READ or "v1" in request.scope["path"].split("/"):
            return to_response(request, error)
        html = missing.replace("{root}", way_to_root(request))
        return Response(
            in_language(html, catalogues, language_of(request)).encode(),
            status_code=HTTPStatus.NOT_FOUND,
            headers=_HEADERS | {"Vary": _BY_LANGUAGE},
            media_type="text/html",
        )

    return Site([page, static], not_found)


def _as_sent(path: Path) -> bytes:
    content = path.read_bytes()
    if path.suffix not in (".css", ".js"):
        return content
    light = _INDENT.sub(b"", without_comments(content))
    return _SHEET_IMPORT.sub(lambda name: _as_sent(path.with_name(name[1].decode())), light)


def without_comments(source: bytes) -> bytes:
    """A script or style sheet, lighter to send. Each line keeps its number, for stack traces."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


def with_imports(files: dict[str, File], *modules: str) -> set[str]:
    """These modules and all that they need at once, which leaves out what `import()` loads."""
    found, waiting = set(), list(modules)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            for path in _STATIC_IMPORT.findall(files[name].plain.decode()):
                waiting.append(posixpath.normpath(f"{name}/../{path}"))
    return found


def way_to_root(request: Request[Any, Any, Any]) -> str:
    """The server's root as a URL relative to the page that is asked for."""
    # The router drops a final slash, but a browser counts it as one more folder.
    depth = request.scope["raw_path"].partition(b"?")[0].count(b"/") - 1
    return "../" * min(depth, _DEEPEST) or "./"


def prepare(content: bytes, media_type: str) -> File:
    # Weak, because it stands for both encodings.
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
    return File(media_type, content, gzip.compress(content, mtime=0), etag)


def respond(request: Request[Any, Any, Any], file: File) -> Response[bytes]:
    headers = _HEADERS | {"ETag": file.etag}
    if file.etag.removeprefix("W/") in request.headers.get("If-None-Match", ""):
        return Response(b"", status_code=304, headers=headers, media_type=file.media_type)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, headers=headers, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)
