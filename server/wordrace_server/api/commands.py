"""Makes the REST route of a command that the socket takes too."""

from collections.abc import Awaitable, Callable
from typing import Any

from litestar import post
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody
from msgspec.structs import asdict

from wordrace_server.api.call import TOKEN, Call


def command_route(
    folder: str,
    command: Any,
    name: str,
    act: Callable[[Call, Any], Awaitable[object]],
    responses: dict[int, ResponseSpec],
) -> HTTPRouteHandler:
    """`POST FOLDER/{id}/ROUTE`. In `/docs` it has this `name` and the command's docstring."""

    async def plain(request: Call, id: FromPath[str]) -> Any:
        return await act(request, command(id))

    async def with_body(request: Call, id: FromPath[str], data: Any) -> Any:
        return await act(request, command(id, **asdict(data)))

    with_body.__annotations__["data"] = JSONBody[command.body]  # type: ignore[misc]
    handler = with_body if command.body else plain
    handler.__annotations__["return"] = act.__annotations__["return"]
    handler.__name__, handler.__doc__ = name, command.__doc__
    path = f"{folder}/{{id:str}}/{command.route}"
    return post(path, status_code=200, security=TOKEN, responses=responses)(handler)
