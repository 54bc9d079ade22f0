"""Makes whatever creates something safe to repeat, for a caller who sends an `Idempotency-Key`.

The commit that creates also stores a receipt. So there is both or neither, whenever a node dies,
and of two requests with one key, the loser is decided again and finds the winner's receipt.
"""

import secrets
from dataclasses import dataclass
from typing import Any

import msgspec

from wordrace.refusals import BadRequest
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import INVITATION_LENGTH, code_beside, digest
from wordrace_server.store.changes import Change
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import RECEIPT, Receipt

_SHORTEST_SECRET_KEY = 16


@dataclass(slots=True)
class Claim:
    """What a request is to create. A repeat gets the same `id`, `at` and `secret`."""

    id: str
    at: int
    repeat: bool = False
    _key: str | None = None
    _salt: str = ""

    def secret(self) -> str:
        """For a token or a code. It takes both the key, which is never stored, and the receipt."""
        if self._key is None:
            return secrets.token_hex(32)
        if len(self._key) < _SHORTEST_SECRET_KEY:
            raise BadRequest(
                "An Idempotency-Key must be random, and have at least {least} characters",
                reason="short_key",
                least=_SHORTEST_SECRET_KEY,
            )
        return digest(f"secret {self._salt} {self._key}")


async def claim(
    change: Change,
    caller: Caller,
    beside: str,
    request: msgspec.Struct | str,
    *,
    length: int = INVITATION_LENGTH,
    afresh: bool = False,
) -> Claim:
    """Call it before counting against any limit, and create nothing if it is a `repeat`.

    `beside` is a record in the change's partition, and the new id is there too. `request` is the
    body, or the name of a request that has none. `afresh` replaces a receipt that is of no use now.
    """
    if not (key := caller.key):
        return Claim(code_beside(beside, length), change.now)
    route = request if isinstance(request, str) else type(request).__name__
    id = f"{beside}-{digest(f'{caller.id} {route} {key}')[:32]}"
    # Without the key in it, a word or an access code could be found from its hash.
    body = digest(key + msgspec.json.encode(request).decode())[:32]
    if afresh or (receipt := await change.read(RECEIPT, id)) is None:
        receipt = Receipt(body, code_beside(beside, length), change.now, secrets.token_hex(16))
        change.put(RECEIPT, id, receipt)
        return Claim(receipt.made, receipt.at, False, key, receipt.salt)
    if receipt.body != body:
        raise BadRequest(
            "That Idempotency-Key was used for another request. Send a new one", reason="key_reused"
        )
    return Claim(receipt.made, receipt.at, True, key, receipt.salt)


async def repeats(
    change: Change, caller: Caller, record: Mirror[Any], request: msgspec.Struct
) -> bool:
    """`claim`, for a command that adds something to a game or a match."""
    if repeat := (await claim(change, caller, record.id, request)).repeat:
        change.after(record.refresh)  # the receipt may be newer than this node's copy
    return repeat
