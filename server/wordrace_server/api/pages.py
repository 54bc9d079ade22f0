"""The browser client: one page at several addresses, and its static files.

Every URL in the page is relative, so it works under any prefix that a proxy strips. The script
and the style sheet are named by a hash of the whole client, so a browser keeps them for good.
"""

import base64
import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from litestar import HttpMethod, Request, Response, route
from litestar.handlers import HTTPRouteHandler

from wordrace.refusals import NotFound
from wordrace_server.api.call import Call
from wordrace_server.api.page_text import (
    COOKIE,
    choose_language,
    for_script,
    in_language,
    read_catalogues,
)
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
    "script-src 'self'{scripts}",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'{sockets}",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY).format(scripts="", sockets=""),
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
_FOR_GOOD = "public, max-age=31536000, immutable"
#: The page holds no game's state, and one that is out of date finds that out and reloads.
_FOR_A_LESSON = "private, max-age=3600"
#: What a policy can name. Anything else in a Host header could add to the policy.
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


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
        path.name: prepare(path.read_bytes(), MEDIA_TYPES[path.suffix])
        for path in root.iterdir()
        if path.suffix in MEDIA_TYPES
    }
    templates = {name: (root / f"{name}.html").read_text("utf-8") for name in ("index", "missing")}
    catalogues = read_catalogues(root / "text")
    boot, script, styles = (
        (root / "built" / name).read_bytes() for name in ("boot.js", "page.js", "page.css")
    )
    build = _hash_of(root)
    styles_name = f"page.{build}.css"
    script_names = {code: f"page.{code}.{build}.js" for code in catalogues}
    hashed = {styles_name: None} | {name: code for code, name in script_names.items()}
    boot_source = f" 'sha256-{base64.b64encode(hashlib.sha256(boot).digest()).decode()}'"

    @cache
    def built(language: str | None) -> File:
        """The script in a language, or else the style sheet. Few servers need every language."""
        if language is None:
            return prepare(styles, MEDIA_TYPES[".css"])
        return prepare(for_script(catalogues, language) + script, MEDIA_TYPES[".js"])

    def page_headers(request: Call) -> dict[str, str]:
        policy = "; ".join(_POLICY).format(scripts=boot_source, sockets=_own_sockets(request))
        # An open page compares the build with its own, to learn of an upgrade.
        return {"Content-Security-Policy": policy, "Vary": _BY_LANGUAGE, "Wordrace-Build": build}

    def language_of(request: Call) -> str:
        return choose_language(
            catalogues, request.cookies.get(COOKIE, ""), request.headers.get("Accept-Language", "")
        )

    @lru_cache(maxsize=64)
    def shell(name: str, way: str, language: str) -> str:
        values = {"root": way, "build": build, "boot": boot.decode()}
        values |= {"styles": styles_name, "script": script_names[language]}
        html = in_language(templates[name], catalogues, language)
        return re.sub(r"\{(\w+)\}", lambda key: values.get(key[1], key[0]), html)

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
        language = language_of(request)
        tags = await preview_tags(request, catalogues[language])
        html = previewed(shell("index", way_to_root(request), language), tags)
        # A proxy that signs people in can send them to its own page only if it is asked for ours.
        kept = {} if request.node.settings.identity_header else {"Cache-Control": _FOR_A_LESSON}
        return respond(request, html, page_headers(request) | kept)

    @route("/static/{name:path}", http_method=_READ, include_in_schema=False)
    async def static(request: Call) -> Response[bytes]:
        name = request.path_params["name"].lstrip("/")
        if name in hashed:
            return respond(request, built(hashed[name]), {"Cache-Control": _FOR_GOOD})
        if name == PICTURE:  # a chat in a browser shows it from here
            return respond(request, files[name], {"Cross-Origin-Resource-Policy": "cross-origin"})
        if name in files:
            return respond(request, files[name])
        response = to_response(request, NotFound("There is no such file", reason="no_such_file"))
        # A node of another version may have it, so no cache on the way may remember this.
        response.set_header("Cache-Control", "no-store")
        return response

    def not_found(request: Call, error: Exception) -> Response[bytes]:
        # Not only at the start, so that a program with a wrong prefix is answered as one.
        if request.scope.get("method") not in _READ or "v1" in request.scope["path"].split("/"):
            return to_response(request, error)
        return Response(
            shell("missing", way_to_root(request), language_of(request)).encode(),
            status_code=HTTPStatus.NOT_FOUND,
            headers=_HEADERS | page_headers(request),
            media_type="text/html",
        )

    return Site([page, static], not_found)


def _hash_of(root: Path) -> str:
    """The same on every node that has the same client."""
    paths = sorted(path for kind in ("*.html", "built/*", "text/*") for path in root.glob(kind))
    content = b"".join(path.name.encode() + path.read_bytes() for path in paths)
    return hashlib.sha256(content).hexdigest()[:12]


def _own_sockets(request: Call) -> str:
    """Safari before 15.4 does not count a page's own WebSocket as 'self'."""
    public = urlsplit(request.app.state["node"].settings.public_url or "").netloc
    hosts = dict.fromkeys([request.headers.get("Host", ""), public])
    return "".join(f" ws://{host} wss://{host}" for host in hosts if _HOST.fullmatch(host))


def way_to_root(request: Request[Any, Any, Any]) -> str:
    """The server's root as a URL relative to the page that is asked for."""
    # The router drops a final slash, but a browser counts it as one more folder.
    depth = request.scope["raw_path"].partition(b"?")[0].count(b"/") - 1
    return "../" * min(depth, _DEEPEST) or "./"


def prepare(content: bytes, media_type: str) -> File:
    # Weak, because it stands for both encodings.
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
    return File(media_type, content, gzip.compress(content, mtime=0), etag)


def respond(
    request: Request[Any, Any, Any], file: File, own: dict[str, str] | None = None
) -> Response[bytes]:
    headers = _HEADERS | {"ETag": file.etag} | (own or {})
    if file.etag.removeprefix("W/") in request.headers.get("If-None-Match", ""):
        return Response(b"", status_code=304, headers=headers, media_type=file.media_type)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, headers=headers, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)
