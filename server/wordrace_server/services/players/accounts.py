"""Players: no email and no password, only tokens and codes, of which hashes are stored."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from wordrace.protocol import Code, Credentials, Devices, NewPlayer, Player
from wordrace.refusals import Unauthorized
from wordrace.rules.names import check_unlocked, player_name
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import code_from, digest, in_groups, new_code, read_code
from wordrace_server.services.limits import Limits
from wordrace_server.services.receipts import Claim, claim
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import PLAYER, TRANSFER, TRANSFER_MS, StoredPlayer

ID_LENGTH = 12
_TRANSFER_LENGTH = 8
_RECOVERY_LENGTH = ID_LENGTH + 20
#: Signing in on one more device signs out the oldest.
_DEVICES = 20


class Players:
    def __init__(self, store: Store, settings: ServerSettings, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._kept_ms, self._renewal_ms = settings.player_ms, settings.renewal_ms
        self._access_code = settings.access_code

    def new(self, id: str, name: str, now: int, **more: Any) -> StoredPlayer:
        return replace(StoredPlayer(id, name, False, (), now, now + self._kept_ms), **more)

    async def register(
        self, caller: Caller, request: NewPlayer, made_by: str | None = None
    ) -> Credentials:
        """Make a player, and sign the caller in as them. With a maker, they need no access code."""
        name = player_name(request.name)
        if made_by is None:
            await self._check_access(caller, request.access_code)
        # There is no player yet, so the key alone says where its receipt is.
        beside = digest(f"player {caller.key}")[:ID_LENGTH] if caller.key else new_code()

        async def create(change: Change) -> Credentials:
            claimed = await claim(change, caller, beside, request, length=ID_LENGTH)
            id, now, token = claimed.id, change.now, _token(claimed.id, claimed)
            if claimed.repeat:
                if digest(token) not in (player := await _living(change, id)).tokens:
                    raise _unknown_token()
            else:
                await self._limits.new_player(caller.address)
                tokens = (digest(token),)
                player = self.new(id, name, now, bot=request.bot, tokens=tokens, made_by=made_by)
                change.put(PLAYER, id, player)
            change.after(lambda: caller.sign_in(player, digest(token)))
            return Credentials(id, player.name, player.bot, token)

        return await self._store.update(create)

    async def another_token(self, caller: Caller) -> Credentials:
        """For one more device of a caller who is signed in. They go on with that token."""
        found = await self._store.update(partial(_admit, caller, caller.player.id, None))
        caller.token = digest(found.token)
        return found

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

    async def rename(self, id: str, name: str, *, by_admin: bool = False) -> Player:
        """Only their own record. It sets a timer, so that `Names.spread` is sure to follow."""
        name, now = player_name(name), self._store.now()

        def rename(old: StoredPlayer) -> StoredPlayer:
            check_unlocked(old.name, old.name_locked and not by_admin, name)
            return replace(old, name=name, renamed_at=now, name_locked=old.name_locked or by_admin)

        return (await self._update(id, rename)).public

    async def unlock_name(self, id: str) -> None:
        await self._update(id, lambda old: replace(old, name_locked=False))

    async def transfer_code(self, caller: Caller) -> Code:
        """It cancels the one before."""
        self._limits.require_memory()
        id = caller.player.id

        async def create(change: Change) -> Code:
            claimed = await claim(change, caller, id, "transfer")
            code = code_from(claimed.secret(), _TRANSFER_LENGTH)
            if claimed.repeat and not await self._store.read(TRANSFER, digest(code)):
                claimed = await claim(change, caller, id, "transfer", afresh=True)
                code = code_from(claimed.secret(), _TRANSFER_LENGTH)
            if not claimed.repeat:
                # It is in another slot, and signs nobody in until the player's record names it.
                await self._store.write(lambda first: first.put(TRANSFER, digest(code), id))
                change.put(PLAYER, id, replace(await _living(change, id), transfer=digest(code)))
            return Code(in_groups(code), claimed.at + TRANSFER_MS)

        return await self._store.update(create)

    async def recovery_code(self, caller: Caller) -> Code:
        id = caller.player.id

        async def create(change: Change) -> Code:
            claimed = await claim(change, caller, id, "recovery")
            code = id + code_from(claimed.secret(), _RECOVERY_LENGTH - ID_LENGTH)
            if not claimed.repeat:
                change.put(PLAYER, id, replace(await _living(change, id), recovery=digest(code)))
            return Code(in_groups(code), None)

        return await self._store.update(create)

    async def sign_in(self, caller: Caller, typed: str) -> Credentials:
        """Trade a transfer code, once, or a recovery code for a token of its own."""
        await self._limits.before_code(caller.address)
        id = None
        if code := read_code(typed, _TRANSFER_LENGTH):
            id = await self._store.read(TRANSFER, digest(code))
        elif code := read_code(typed, _RECOVERY_LENGTH):
            id = code[:ID_LENGTH]
        if code and id:
            with suppress(Unauthorized):
                return await self._store.update(partial(_admit, caller, id, code))
        await self._limits.wrong_code(caller.address, _wrong_code())

    def devices(self, caller: Caller) -> Devices:
        player = caller.player
        return Devices(len({*player.tokens} - {caller.token}), player.recovery is not None)

    async def sign_out(self, caller: Caller) -> None:
        def drop_this_one(player: StoredPlayer) -> StoredPlayer:
            return replace(player, tokens=tuple(t for t in player.tokens if t != caller.token))

        await self._update(caller.player.id, drop_this_one)

    async def sign_out_others(self, caller: Caller) -> None:
        def keep_this_one(player: StoredPlayer) -> StoredPlayer:
            if not player.accepts(caller.token):
                raise _unknown_token()
            return replace(player, tokens=(caller.token,) if caller.token else (), transfer=None)

        await self._update(caller.player.id, keep_this_one)

    async def _update(self, id: str, edit: Callable[[StoredPlayer], StoredPlayer]) -> StoredPlayer:
        async def decide(change: Change) -> StoredPlayer:
            change.put(PLAYER, id, player := edit(await _living(change, id)))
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


async def _admit(caller: Caller, id: str, code: str | None, change: Change) -> Credentials:
    # The player is read first, so a code that this very key has just spent is never called wrong.
    player, proof = await _living(change, id), code and digest(code)
    # A device keeps one key for all its sign-ins, so each code counts as a route of its own.
    claimed = await claim(change, caller, id, route := f"sign in {code}")
    if digest(token := _token(id, claimed)) not in player.tokens:
        if proof and proof not in (player.transfer, player.recovery):
            raise _wrong_code()
        if claimed.repeat:  # its token has been signed out, and stays so
            token = _token(id, await claim(change, caller, id, route, afresh=True))
        tokens = (*player.tokens, digest(token))[-_DEVICES:]
        transfer = None if proof == player.transfer else player.transfer
        change.put(PLAYER, id, replace(player, tokens=tokens, transfer=transfer))
    return Credentials(id, player.name, player.bot, token)


async def _living(change: Change, id: str) -> StoredPlayer:
    if (stored := await change.read(PLAYER, id)) is None or stored.deleted_at:
        raise _unknown_token()
    return stored


def _token(player: str, claimed: Claim) -> str:
    return f"{player}.{claimed.secret()[:32]}"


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
