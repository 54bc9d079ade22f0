"""Who is asking."""

from dataclasses import dataclass

from wordrace.refusals import Unauthorized
from wordrace.rules import Seat
from wordrace.rules.names import distinct
from wordrace_server.store.records import StoredPlayer


@dataclass(slots=True)
class Caller:
    """A request or a socket. `token` is the hash of the token that it signed in with."""

    address: str
    signed_in: StoredPlayer | None = None
    token: str = ""
    #: The `Idempotency-Key` of the request, or the `key` of the command, that is being carried out.
    key: str | None = None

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
