"""`/docs` and `/docs/openapi.json`: the generated description of the REST API."""

from typing import Any

from litestar import Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server

from wordrace.protocol import MAX_MESSAGE_BYTES
from wordrace_server.api.docs_page import render_page
from wordrace_server.api.openapi import corrected
from wordrace_server.process.version import VERSION
from wordrace_server.settings import ServerSettings

_ABOUT = f"""\
Races on one hidden word, for people and bots. Get a token from `POST /v1/players`, and send it as \
`Authorization: Bearer TOKEN`. Live updates come over the WebSocket at `/v1/ws`.

Times are Unix milliseconds. Words are lower case. Marks are `G` (right place), `Y` (elsewhere) \
and `B` (absent), one per tile. Tolerate fields, values and error codes that you do not know. The \
server refuses an unknown field by name, and a body over {MAX_MESSAGE_BYTES} bytes."""


class _Json(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return self.render_json(request, corrected(openapi_schema))


class _Page(OpenAPIRenderPlugin):
    """Litestar's own pages load their scripts from other hosts."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        # The router drops a final slash, but a browser counts it as one more folder.
        in_folder = request.scope["raw_path"].partition(b"?")[0].endswith(b"/")
        return render_page(corrected(openapi_schema), "../" if in_folder else "./").encode()


def openapi_config(settings: ServerSettings) -> OpenAPIConfig:
    token = SecurityScheme("http", scheme="bearer", description="From `POST /v1/players`.")
    return OpenAPIConfig(
        title="Wordrace",
        version=VERSION,
        description=_ABOUT,
        path="/docs",
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
        # Relative to /docs/openapi.json, so it holds under any sub-path.
        servers=[Server(url=settings.public_url.rstrip("/") if settings.public_url else "..")],
        components=Components(security_schemes={"token": token}),
        render_plugins=[_Page(path="/"), _Json(path="/openapi.json")],
    )
