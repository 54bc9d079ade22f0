"""The generated description of the REST API."""

from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server

from wordrace_server.settings import ServerSettings
from wordrace_server.version import VERSION


def openapi_config(settings: ServerSettings) -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Wordrace",
        version=VERSION,
        path="/docs",
        use_handler_docstrings=True,
        # Relative to /docs/openapi.json, so it holds under any sub-path.
        servers=[Server(url=settings.public_url.rstrip("/") if settings.public_url else "..")],
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
        render_plugins=[JsonRenderPlugin(path="/openapi.json")],
    )
