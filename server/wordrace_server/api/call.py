"""The request that every handler gets: it knows its node and its caller, and decodes strictly."""

import time
from typing import Any

from litestar import Request
from msgspec import Struct

from wordrace.refusals import Unauthorized
from wordrace.validation import decode
from wordrace_server.node import Node
from wordrace_server.services.caller import Caller, vouched_in
from wordrace_server.services.limits import address_of

#: OpenAPI security for routes that need a token, and for those that only show more with one.
TOKEN: list[dict[str, list[str]]] = [{"token": []}]
MAYBE_TOKEN: list[dict[str, list[str]]] = [{"token": []}, {}]
#: `stranger`, to be nobody whatever the proxy says, or what a browser has in place of a token.
_AS = "wordrace-as"


class _NoFields(Struct, forbid_unknown_fields=True):
    pass


class Call(Request[Any, Any, Any]):
    @property
    def node(self) -> Node:
        node: Node = self.app.state["node"]
        return node

    @property
    def stranger(self) -> Caller:
        address = address_of(self.client.host if self.client else None)
        vouched = None if self.headers.get(_AS) == "stranger" else vouched_in(self.scope)
        return Caller(address, key=self.headers.get("idempotency-key"), vouched=vouched)

    @property
    def token(self) -> str | None:
        header = self.headers.get("authorization")
        scheme, _, token = (header or "").partition(" ")
        if scheme.lower() == "bearer":
            return token.strip()
        # Beside an identity, any other scheme was meant for the proxy.
        if header is not None and not vouched_in(self.scope):
            raise Unauthorized(
                "Send the token as `Authorization: Bearer TOKEN`", reason="not_bearer"
            )
        return None if (expected := self.headers.get(_AS)) == "stranger" else expected

    async def caller(self) -> Caller:
        """Signed in if the request has a token or an identity. A bad token is refused."""
        caller = self.stranger
        await self.node.entrance.admit(caller, self.token)
        if caller.signed_in and (counting := self.node.limits.command(caller.id)):
            await counting
        return caller

    async def reader(self) -> Caller:
        """For a route that has always answered whatever the token: a bad one is a stranger's."""
        try:
            return await self.caller()
        except Unauthorized:
            return self.stranger

    async def player(self) -> Caller:
        caller = await self.caller()
        _ = caller.player
        return caller

    async def file(self) -> bytes:
        """The body as it was sent, for a route that has the option `any_body`."""
        return await super().body()

    async def body(self) -> bytes:
        return await self.file() or b"{}"

    async def json(self) -> Any:
        # Litestar's own conversion is lax: it would take "5" for 5.
        field = self.route_handler.parsed_data_field
        return decode(await self.body(), field.annotation if field else _NoFields)


async def before_request(request: Call) -> None:
    request.node.used_at = max(request.node.used_at, time.monotonic())
    handler = request.route_handler
    if request.method == "POST" and not (handler.parsed_data_field or handler.opt.get("any_body")):
        await request.json()  # refuses any field by name
