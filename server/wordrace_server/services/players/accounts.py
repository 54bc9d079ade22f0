"""Identities: no email and no password, only tokens and codes, of which hashes are stored."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from wordrace.protocol import Code, Credentials, Devices, NewPlayer, Player
from wordrace.refusals import BadRequest, Unauthorized
from wordrace.rules.names import player_name
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import digest, in_groups, new_code, read_code
from wordrace_server.services.limits import Limits
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PLAYER, TRANSFER, TRANSFER_MS, StoredPlayer

ID_LENGTH = 12
_TRANSFER_LENGTH = 8
_RECOVERY_LENGTH = ID_LENGTH + 20
#: Signing in on one more device signs out the oldest.
_DEVICES = 20
_SHORTEST_KEY = 16


class Players:
    def __init__(self, store: Store, settings: ServerSettings, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._kept_ms, self._renewal_ms = settings.player_ms, settings.renewal_ms
        self._access_code = settings.access_code

    async def register(self, caller: Caller, request: NewPlayer) -> Credentials:
        """Make a player, and sign the caller in as them."""
        name = player_name(request.name)
        await self._check_access(caller, request.access_code)
        await self._limits.new_player(caller.address)

        async def create(change: Change) -> Credentials:
            id, now = new_code(ID_LENGTH), change.now
            token = _new_token(id)
            player = StoredPlayer(id, name, request.bot, (digest(token),), now, now + self._kept_ms)
            change.put(PLAYER, id, player)
            change.after(lambda: caller.sign_in(player, digest(token)))
            return Credentials(id, name, request.bot, token)

        return await self._store.update(create)

    async def authenticate(self, caller: Caller, token: str) -> None:
        player = await self.find(token.partition(".")[0])
        if player is None or digest(token) not in player.tokens:
            raise _unknown_token()
        caller.sign_in(await self.keep_alive(player), digest(token))

    async def find(self, typed: str) -> StoredPlayer | None:
        id = read_code(typed, ID_LENGTH)
        return await self._store.read(PLAYER, id) if id else None

    async def everyone(self) -> list[StoredPlayer]:
        return [p async for batch in self._store.read_all(PLAYER) for p in batch.values()]

    async def keep_alive(self, player: StoredPlayer) -> StoredPlayer:
        """Put off the player's expiry, at most once a day."""
        now = self._store.now()
        if now - player.seen_at < self._renewal_ms:
            return player
        return await self._update(
            player.id, lambda stored: replace(stored, seen_at=now, expires_at=now + self._kept_ms)
        )

    async def rename(self, id: str, name: str) -> Player:
        """Only their own record. It sets a timer, so that `Names.spread` is sure to follow."""
        name, now = player_name(name), self._store.now()
        return (await self._update(id, lambda old: replace(old, name=name, renamed_at=now))).public

    async def transfer_code(self, caller: Caller) -> Code:
        self._limits.require_memory()

        async def create(change: Change) -> tuple[str, int]:
            code = new_code(_TRANSFER_LENGTH)
            change.put(TRANSFER, digest(code), caller.player.id)
            return code, change.now + TRANSFER_MS

        code, expires_at = await self._store.update(create)
        await self._update(caller.player.id, lambda player: replace(player, transfer=digest(code)))
        return Code(in_groups(code), expires_at)

    async def recovery_code(self, caller: Caller) -> Code:
        code = caller.player.id + new_code(_RECOVERY_LENGTH - ID_LENGTH)
        await self._update(caller.player.id, lambda player: replace(player, recovery=digest(code)))
        return Code(in_groups(code), None)

    async def sign_in(self, caller: Caller, typed: str, key: str | None) -> Credentials:
        """Trade a transfer code, once, or a recovery code for a token of its own.

        A transfer code's token follows from the code and the device's secret `key`. So that device
        can ask again after a lost reply, and no other can, though only hashes are stored.
        """
        if key is not None and len(key) < _SHORTEST_KEY:
            raise BadRequest(
                "An Idempotency-Key must be random, and have at least {least} characters",
                reason="short_key",
                least=_SHORTEST_KEY,
            )
        await self._limits.before_code(caller.address)
        id = secret = None
        if code := read_code(typed, _TRANSFER_LENGTH):
            id = await self._store.read(TRANSFER, digest(code))
            secret = key and digest(f"token {code} {key}")[:48]
        elif code := read_code(typed, _RECOVERY_LENGTH):
            id = code[:ID_LENGTH]
        if code and id:
            token, proof = _new_token(id, secret), digest(code)

            def admit(player: StoredPlayer) -> StoredPlayer:
                if digest(token) in player.tokens:
                    return player
                if proof not in (player.transfer, player.recovery):
                    raise _wrong_code()
                tokens = (*player.tokens, digest(token))[-_DEVICES:]
                transfer = None if proof == player.transfer else player.transfer
                return replace(player, tokens=tokens, transfer=transfer)

            try:
                player = await self._update(id, admit)
                return Credentials(player.id, player.name, player.bot, token)
            except Unauthorized:
                pass
        await self._limits.wrong_code(caller.address, _wrong_code())

    def devices(self, caller: Caller) -> Devices:
        return Devices(len(caller.player.tokens) - 1, caller.player.recovery is not None)

    async def sign_out(self, caller: Caller) -> None:
        def drop_this_one(player: StoredPlayer) -> StoredPlayer:
            return replace(player, tokens=tuple(t for t in player.tokens if t != caller.token))

        await self._update(caller.player.id, drop_this_one)

    async def sign_out_others(self, caller: Caller) -> None:
        def keep_this_one(player: StoredPlayer) -> StoredPlayer:
            if caller.token not in player.tokens:
                raise _unknown_token()
            return replace(player, tokens=(caller.token,), transfer=None)

        await self._update(caller.player.id, keep_this_one)

    async def _update(self, id: str, edit: Callable[[StoredPlayer], StoredPlayer]) -> StoredPlayer:
        async def decide(change: Change) -> StoredPlayer:
            if (stored := await change.read(PLAYER, id)) is None or stored.deleted_at:
                raise _unknown_token()
            change.put(PLAYER, id, player := edit(stored))
            return player

        return await self._store.update(decide)

    async def _check_access(self, caller: Caller, given: str | None) -> None:
        needed = self._access_code
        if not needed:
            return
        if not given:
            raise Unauthorized(
                "This server needs an access code for new players. Ask its host",
                reason="needs_access_code",
            )
        await self._limits.before_code(caller.address)
        if not secrets.compare_digest(digest(given.strip()), digest(needed)):
            wrong = Unauthorized(
                "That is not this server's access code. Ask its host", reason="wrong_access_code"
            )
            await self._limits.wrong_code(caller.address, wrong)


def _new_token(player: str, secret: str | None = None) -> str:
    return f"{player}.{secret or secrets.token_urlsafe(24)}"


def _unknown_token() -> Unauthorized:
    return Unauthorized(
        "This device was signed out, or its player is gone from the server",
        reason="unknown_token",
    )


def _wrong_code() -> Unauthorized:
    return Unauthorized(
        "That code is wrong, used or expired. Make a new one on your other device",
        reason="wrong_code",
    )
