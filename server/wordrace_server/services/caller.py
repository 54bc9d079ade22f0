"""Who is asking."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordrace.refusals import Unauthorized
from wordrace.rules import Seat
from wordrace.rules.names import distinct
from wordrace_server.store.records import StoredPlayer


class Vouched(NamedTuple):
    """Whom the host's proxy has signed in."""

    identity: str
    #: False if another site's page had their browser ask. It then signs nobody in.
    meant: bool
    #: People share browsers, so a player who is saved in one may be somebody else's.
    in_browser: bool


def vouched_in(scope: Mapping[str, Any]) -> Vouched | None:
    """What `IdentityHeader` has found in a request or a socket's handshake."""
    return scope.get("vouched")


@dataclass(slots=True)
class Caller:
    """A request or a socket. `token` is the hash of the token that it signed in with, if any."""

    address: str
    signed_in: StoredPlayer | None = None
    token: str = ""
    #: The `Idempotency-Key` of the request, or the `key` of the command, that is being carried out.
    key: str | None = None
    vouched: Vouched | None = None

    def sign_in(self, player: StoredPlayer, token: str) -> None:
        self.signed_in, self.token = player, token

    @property
    def id(self) -> str | None:
        return self.signed_in.id if self.signed_in else None

    @property
    def player(self) -> StoredPlayer:
        if self.signed_in is None:
            raise Unauthorized(
                "This needs a player: send a token, or a name to become one", reason="needs_player"
            )
        return self.signed_in

    @property
    def seat(self) -> Seat:
        """A stored player may have a name, such as "Deleted player", that now needs a number."""
        return Seat(self.player.id, distinct(self.player.name, ()), self.player.bot)
