"""From a code to a challenge, and the caller's attempt at it."""

from typing import NamedTuple

from wordrace.refusals import Forbidden, NotFound
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import read_code
from wordrace_server.services.games import attempts
from wordrace_server.services.limits import Limits
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CHALLENGE, StoredAttempt, StoredChallenge


class Found(NamedTuple):
    id: str
    challenge: StoredChallenge
    own: StoredAttempt | None

    def require_maker(self, caller: Caller) -> None:
        if caller.id != self.challenge.by.id:
            raise Forbidden("Only whoever set this challenge can do that", reason="maker_only")


async def find(source: Store | Change, limits: Limits, caller: Caller, typed: str) -> Found:
    if (id := read_code(typed)) and (challenge := await source.read(CHALLENGE, id)):
        own = await attempts.read(source, id, caller.id)
        if caller.id != challenge.by.id and not own:
            await limits.before_code(caller.address)
        return Found(id, challenge, own)
    unknown = NotFound(
        "No challenge has that code. Check it for a slip", reason="no_such_challenge"
    )
    await limits.wrong_code(caller.address, unknown)
