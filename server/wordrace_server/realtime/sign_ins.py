"""Keeps each socket's player up to date, so that a rename or a sign-out reaches every node."""

from typing import Protocol

from wordrace.refusals import Unavailable
from wordrace_server.services.caller import Caller
from wordrace_server.store.commits import Store
from wordrace_server.store.mirror import Mirror
from wordrace_server.store.records import PLAYER, StoredPlayer
from wordrace_server.store.redis.feed import Feed


class Device(Protocol):
    caller: Caller

    def signed_out(self) -> None: ...


class _Account(Mirror[StoredPlayer]):
    __slots__ = ("devices",)
    sweep_seconds = 64

    def __init__(self, store: Store, player: str) -> None:
        super().__init__(store, PLAYER, player)
        #: Each socket, and whether the copy is yet new enough to know its token.
        self.devices: dict[Device, bool] = {}

    def changed(self) -> None:
        for device, known in list(self.devices.items()):
            if self.value and self.value.accepts(device.caller.token):
                device.caller.signed_in = self.value
            elif known:
                device.signed_out()


class SignIns:
    def __init__(self, store: Store, feed: Feed) -> None:
        self._store = store
        self._feed = feed
        self._accounts: dict[str, _Account] = {}

    async def add(self, player: str, device: Device) -> None:
        if (account := self._accounts.get(player)) is None:
            account = self._accounts[player] = _Account(self._store, player)
        account.devices[device] = False
        await self._feed.follow(account)
        try:
            await account.refresh()
        except Unavailable:
            return  # the feed reads it once Redis is back
        finally:
            account.devices[device] = True
        account.changed()

    def remove(self, player: str, device: Device) -> None:
        if (account := self._accounts.get(player)) and device in account.devices:
            del account.devices[device]
            if not account.devices:
                self._feed.unfollow(self._accounts.pop(player))
