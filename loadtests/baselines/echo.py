"""The floor: Litestar and uvicorn as Wordrace runs them, sending each message straight back."""

import gc
import os
from typing import Any

import uvicorn
from litestar import Litestar, WebSocket, get, websocket

from wordrace_server.settings import ServerSettings
from wordrace_server.starting.serving import _config


@get("/readyz")
async def ready() -> str:
    return "ok"


@websocket("/v1/ws")
async def echo(socket: WebSocket[Any, Any, Any]) -> None:
    await socket.accept()
    event: Any
    while (event := await socket.receive())["type"] == "websocket.receive":
        await socket.send({"type": "websocket.send", "text": event["text"], "bytes": None})


def create_app() -> Litestar:
    app = Litestar([ready, echo], logging_config=None, openapi_config=None)
    gc.freeze()
    return app


if __name__ == "__main__":
    config = _config(ServerSettings(), create_app)
    config.host, config.port = os.environ["WORDRACE_HOST"], int(os.environ["WORDRACE_PORT"])
    uvicorn.Server(config).run()
