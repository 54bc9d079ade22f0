"""Every error leaves as `application/problem+json`."""

import math
from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException, InternalServerException, ValidationException
from litestar.openapi import ResponseSpec
from litestar.params import ParameterKwarg

from wordrace.protocol import Problem
from wordrace.refusals import BadRequest, NotFound, Refusal, Unavailable
from wordrace.validation import too_large, wrong_value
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
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        request.app.state["node"].limits.note(refusal)
    body = Problem(status, HTTPStatus(status).phrase, **refusal.fields)
    return Response(
        msgspec.json.encode(body), status_code=status, headers=headers, media_type=MEDIA_TYPE
    )


def _as_refusal(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        return _wrong_parameter(request, str(error.extra[0].get("key")))
    if isinstance(error, InternalServerException) and "disconnected" in error.detail:
        return BadRequest("The request was cut off", reason="cut_off")
    if isinstance(error, HTTPException) and error.status_code < 500:
        if error.status_code == HTTPStatus.NOT_FOUND:
            return NotFound(
                "There is no such route. They are listed at /docs", reason="no_such_route"
            )
        if error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return too_large(request.route_handler.resolve_request_max_body_size() or 0)
        return BadRequest("This route does not take that request", reason="wrong_request")
    log.error("a request failed", path=request.scope["path"], exc_info=error)
    return Unavailable("Something went wrong on the server", reason="server_fault")


def _wrong_parameter(request: Request[Any, Any, Any], name: str) -> BadRequest:
    declared = request.route_handler.parsed_fn_signature.parameters.get(name)
    if declared is None:
        return wrong_value(name, Any)
    kind, limits = declared.annotation, declared.kwarg_definition
    if kind is int and isinstance(limits, ParameterKwarg):
        kind = Annotated[int, msgspec.Meta(ge=limits.ge, le=limits.le)]
    return wrong_value(name, kind)
