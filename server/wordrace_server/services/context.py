"""What every service works with, and who is asking."""

from dataclasses import dataclass

from wordrace.refusals import Unauthorized
from wordrace.rules import Seat
from wordrace_server.process.background import Background
from wordrace_server.services.limits import Limits
from wordrace_server.settings import ServerSettings
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.records import StoredPlayer
from wordrace_server.store.redis.feed import Feed


class Context:
    def __init__(self, settings: ServerSettings) -> None:
        assert settings.redis_url
        self.settings = settings
        self.store = Store(settings.redis_url, settings.key_prefix)
        self.keys = self.store.keys
        self.background = Background()
        self.heartbeat = Heartbeat(self.store)
        self.now = self.heartbeat.now
        self.feed = Feed(self.store, self.background)
        self.limits = Limits(settings, self.store, self.heartbeat)


@dataclass(slots=True)
class Caller:
    """A request or a socket. `token` is the hash of the token that it signed in with."""

    address: str
    signed_in: StoredPlayer | None = None
    token: str = ""

    @property
    def id(self) -> str | None:
        return self.signed_in.id if self.signed_in else None

    @property
    def player(self) -> StoredPlayer:
        if self.signed_in is None:
            raise Unauthorized("This needs a player: send a token, or a name to become one")
        return self.signed_in

    @property
    def seat(self) -> Seat:
        return Seat(self.player.id, self.player.name, self.player.bot)
