"""Routes about the server itself."""

import io
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from litestar import Response, get, head
from litestar.exceptions import NotFoundException
from litestar.params import QueryParameter
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from wordrace.protocol import AboutGame, AboutMatch, Done, Message, ServerInfo
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.refusals import BadRequest, Unavailable
from wordrace.rules.languages import LANGUAGES
from wordrace_server.api.call import Call
from wordrace_server.api.problems import problems
from wordrace_server.api.schemas import standalone
from wordrace_server.process import metrics
from wordrace_server.process.addresses import lan_url
from wordrace_server.process.version import VERSION

_QR_BYTES = 300


@get("/v1/info", responses=problems())
async def info(request: Call) -> ServerInfo:
    """Where links should point, what is turned on, and today's puzzle."""
    node, settings = request.node, request.node.settings
    return ServerInfo(
        version=VERSION,
        now=node.store.now(),
        public_url=settings.public_url and settings.public_url.rstrip("/"),
        lan_url=None
        if settings.public_url or settings.trusted_proxies
        else lan_url(settings.host, settings.port),
        needs_access_code=bool(settings.access_code),
        leaderboards=settings.leaderboards,
        house_bots=list(BOT_NAMES),
        today=node.puzzles.today(),
        languages=sorted(LANGUAGES),
        daily_dictionary=settings.daily_dictionary,
        proxy_sign_in=bool(settings.identity_header),
    )


@get("/v1/qr.svg", media_type="image/svg+xml", responses=problems(), sync_to_thread=True)
def qr_code(text: Annotated[str, QueryParameter(min_length=1)]) -> Response[bytes]:
    """A QR code of a link."""
    import segno

    if len(text.encode()) > _QR_BYTES:
        raise BadRequest(
            "A QR code may hold at most {most} bytes", reason="qr_too_long", most=_QR_BYTES
        )
    image = io.BytesIO()
    segno.make_qr(text).save(image, kind="svg", omitsize=True, light="white", xmldecl=False)
    return Response(image.getvalue(), headers={"Cache-Control": "max-age=86400"})


@get("/v1/ws/schema.json", sync_to_thread=True)
def socket_schema() -> dict[str, Any]:
    """JSON Schema of socket messages: `ToServer`, `ToServerAboutMatch` and `ToClient`."""
    return _socket_schema()


@get("/healthz")
async def alive() -> Done:
    """The process is running."""
    return Done()


@get("/readyz", responses=problems())
async def ready_to_play(request: Call) -> Done:
    """The process can reach Redis, and Redis takes writes."""
    await request.node.check_ready()
    return Done()


@get("/metrics", media_type="text/plain")
async def read_metrics(request: Call) -> Response[bytes]:
    """Prometheus metrics."""
    if request.node.settings.share:  # a host's own proxy hides them, but a tunnel hides nothing
        raise NotFoundException
    with suppress(Unavailable):
        await request.node.timers.count()
    return Response(metrics.render(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})


@cache
def _socket_schema() -> dict[str, Any]:
    unions = {"ToServer": AboutGame, "ToServerAboutMatch": AboutMatch, "ToClient": Message}
    return standalone("Wordrace socket messages", unions)


@head("/healthz", include_in_schema=False)
async def alive_without_body() -> None:
    """Uptime monitors ask with HEAD."""


@head("/readyz", include_in_schema=False)
async def ready_without_body(request: Call) -> None:
    await request.node.check_ready()


ROUTES = [
    *(info, qr_code, socket_schema, read_metrics),
    *(alive, alive_without_body, ready_to_play, ready_without_body),
]
