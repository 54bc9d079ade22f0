"""Every error leaves as `application/problem+json`."""

import math
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException, InternalServerException, ValidationException
from litestar.openapi import ResponseSpec

from wordrace.protocol import Problem
from wordrace.refusals import BadRequest, NotFound, Refusal, TooLarge, Unavailable
from wordrace.rules import printable
from wordrace_server.decoding import TOO_LARGE
from wordrace_server.process import metrics
from wordrace_server.process.logs import log

MEDIA_TYPE = "application/problem+json"


def problems(*statuses: int) -> dict[int, ResponseSpec]:
    """OpenAPI entries for these refusals, and for those that any route can give."""
    kinds = Refusal.__subclasses__()
    return {
        status: ResponseSpec(
            Problem,
            generate_examples=False,
            description=", ".join(kind.code for kind in kinds if kind.status == status),
            media_type=MEDIA_TYPE,
        )
        for status in sorted({400, 401, 413, 429, 503, *statuses})
    }


def to_response(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = error if isinstance(error, Refusal) else _as_refusal(request, error)
    status, headers = refusal.status, {}
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        status, headers = error.status_code, dict(error.headers or {})
    if refusal.retry_after is not None:
        headers["Retry-After"] = str(math.ceil(refusal.retry_after))
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(refusal.code).inc()
    title = HTTPStatus(status).phrase
    body = Problem(status, title, refusal.code, refusal.detail, refusal.retry_after)
    return Response(
        msgspec.json.encode(body), status_code=status, headers=headers, media_type=MEDIA_TYPE
    )


def _as_refusal(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        faults = (f"`{fault.get('key')}`: {fault.get('message')}" for fault in error.extra)
        return BadRequest(printable("; ".join(faults))[:200])
    if isinstance(error, InternalServerException) and "disconnected" in error.detail:
        return BadRequest("The request was cut off")
    if isinstance(error, HTTPException) and error.status_code < 500:
        if error.status_code == HTTPStatus.NOT_FOUND:
            return NotFound("There is no such route. They are listed at /docs")
        if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return TooLarge(TOO_LARGE)
        return BadRequest(printable(error.detail)[:200])
    log.error("a request failed", path=request.scope["path"], exc_info=error)
    return Unavailable("Something went wrong on the server")
