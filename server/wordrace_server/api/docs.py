"""`/docs` and `/docs/openapi.json`: the generated description of the REST API."""

import re
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from litestar import Request, Response, Router, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin, SwaggerRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server

from wordrace.protocol.to_server import MAX_MESSAGE_BYTES
from wordrace.refusals import NotFound
from wordrace_server.api import pages
from wordrace_server.api.openapi import corrected
from wordrace_server.process.version import VERSION
from wordrace_server.settings import ServerSettings

_ABOUT = f"""\
Races on one hidden word, for people and bots. Get a token from `POST /v1/players`, and send it as \
`Authorization: Bearer TOKEN`. Live updates come over the WebSocket at `/v1/ws`.

Times are Unix milliseconds. Words are lower case. Marks are `G` (right place), `Y` (elsewhere) \
and `B` (absent), one per tile. Tolerate fields, values and error codes that you do not know. The \
server refuses an unknown field by name, and a body over {MAX_MESSAGE_BYTES} bytes."""
#: Files of the package swagger-ui-py, which the plugin would otherwise fetch from a CDN.
_ASSETS = ("swagger-ui.css", "swagger-ui-bundle.js", "swagger-ui-standalone-preset.js")
#: Takes the place of an icon on a CDN. Readers paste tokens here, so no other host may be reached.
_HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'self' 'unsafe-inline' data: blob:">
<link rel="icon" href="data:,">"""


class _Json(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return self.render_json(request, corrected(openapi_schema))


class _Page(OpenAPIRenderPlugin):
    """Litestar's Swagger page with relative URLs, so that it works under any prefix."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        root = pages.way_to_root(request)
        styles, script, preset = (f"{root}docs/assets/{name}" for name in _ASSETS)
        swagger = SwaggerRenderPlugin(
            css_url=styles, js_url=script, standalone_preset_js_url=preset, favicon=_HEAD
        )
        # Not the public URL: a reader who came by another address could not send to that one.
        return swagger.render(request, corrected(openapi_schema) | {"servers": [{"url": root}]})

    def receive_router(self, router: Router) -> None:
        router.register(_asset)


# In a thread, because the first request compresses more than a megabyte.
@get("/assets/{name:str}", sync_to_thread=True)
def _asset(request: Request[Any, Any, Any]) -> Response[bytes]:
    name = request.path_params["name"]
    if name not in _ASSETS:
        raise NotFound("There is no such file", reason="no_such_file")
    return pages.respond(request, _read_asset(name))


@cache
def _read_asset(name: str) -> pages.File:
    content = (files("swagger_ui") / "static" / name).read_bytes()
    return pages.prepare(content, pages.MEDIA_TYPES[PurePath(name).suffix])


def openapi_config(settings: ServerSettings) -> OpenAPIConfig:
    token = SecurityScheme("http", scheme="bearer", description="From `POST /v1/players`.")
    return OpenAPIConfig(
        title="Wordrace",
        version=VERSION,
        description=_ABOUT,
        path="/docs",
        use_handler_docstrings=True,
        operation_id_creator=_operation_id,
        # Relative to /docs/openapi.json, so it holds under any sub-path.
        servers=[Server(url=settings.public_url.rstrip("/") if settings.public_url else "..")],
        components=Components(security_schemes={"token": token}),
        render_plugins=[_Page(path="/"), _Json(path="/openapi.json")],
    )


def _operation_id(handler: HTTPRouteHandler, *_: object) -> str:
    """A challenge's results have the same handlers as a match's."""
    shared = any(re.match(r"/v1/challenges/.+/(results|report)", path) for path in handler.paths)
    return handler.handler_name + "_of_challenge" * shared
