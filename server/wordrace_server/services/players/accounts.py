"""Identities: no email and no password, only tokens and codes, of which hashes are stored."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from wordrace.protocol import Code, Credentials, NewPlayer, Player
from wordrace.refusals import Unauthorized
from wordrace.rules import clean_name
from wordrace_server.services.codes import digest, in_groups, new_code, read_code
from wordrace_server.services.context import Caller, Context
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.documents import ABSENT
from wordrace_server.store.records import DAYS, OPEN, PLAYER, RATING, TALLY, TRANSFER, StoredPlayer

ID_LENGTH = 12
_TRANSFER_LENGTH = 8
_TRANSFER_MS = 10 * 60 * 1000
_RECOVERY_LENGTH = ID_LENGTH + 20
#: Signing in on one more device signs out the oldest.
_DEVICES = 20
_DAY_MS = 24 * 3600 * 1000
_UNKNOWN_TOKEN = "This server does not know your token. It was signed out, or it has expired"
_WRONG_CODE = "That code is wrong, used or expired. Make a new one on your other device"


class Players:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._keys = context.keys
        self._kept_ms = context.settings.player_ms

    async def register(self, caller: Caller, request: NewPlayer) -> Credentials:
        """Make a player, and sign the caller in as them."""
        name = clean_name(request.name)
        await self._check_access(caller, request.access_code)
        await self._context.limits.new_player(caller.address)
        async for commit in Attempts():
            id = new_code(ID_LENGTH)
            token = _new_token(id)
            now = self._context.now()
            player = StoredPlayer(id, name, request.bot, (digest(token),), now, now + self._kept_ms)
            commit.put(self._keys.of(PLAYER.name, id), ABSENT, player, player.expires_at)
            if await self._store.commit(commit):
                break
        caller.signed_in, caller.token = player, digest(token)
        return Credentials(id, name, request.bot, token)

    async def authenticate(self, caller: Caller, token: str) -> None:
        player = await self.find(token.partition(".")[0])
        if player is None or digest(token) not in player.tokens:
            raise Unauthorized(_UNKNOWN_TOKEN)
        caller.signed_in, caller.token = await self.keep_alive(player), digest(token)

    async def find(self, typed: str) -> StoredPlayer | None:
        id = read_code(typed, ID_LENGTH)
        return (await self._store.read(PLAYER, id)).value if id else None

    async def everyone(self) -> list[StoredPlayer]:
        players: list[StoredPlayer] = []
        async for keys in self._store.shards.scan(self._keys.pattern(PLAYER.name)):
            reads = await self._store.read_each(PLAYER, [self._keys.parse(key)[1] for key in keys])
            players += (read.value for read in reads if read.value)
        return players

    async def keep_alive(self, player: StoredPlayer) -> StoredPlayer:
        """Put off the player's expiry, at most once a day."""
        now = self._context.now()
        if now - player.seen_at < min(_DAY_MS, self._kept_ms // 10):
            return player
        player = await self._update(
            player.id, lambda stored: replace(stored, seen_at=now, expires_at=now + self._kept_ms)
        )
        rating = self._keys.of(RATING.name, player.id)
        await self._store.write("PEXPIREAT", rating, player.expires_at)
        return player

    async def rename(self, id: str, name: str) -> Player:
        name = clean_name(name)
        return (await self._update(id, lambda player: replace(player, name=name))).public

    async def transfer_code(self, caller: Caller) -> Code:
        self._context.limits.require_memory()
        expires_at = self._context.now() + _TRANSFER_MS
        async for commit in Attempts():
            code = new_code(_TRANSFER_LENGTH)
            key = self._keys.of(TRANSFER.name, digest(code))
            commit.put(key, ABSENT, caller.player.id, expires_at)
            if await self._store.commit(commit):
                break
        await self._update(caller.player.id, lambda player: replace(player, transfer=digest(code)))
        return Code(in_groups(code), expires_at)

    async def recovery_code(self, caller: Caller) -> Code:
        code = caller.player.id + new_code(_RECOVERY_LENGTH - ID_LENGTH)
        await self._update(caller.player.id, lambda player: replace(player, recovery=digest(code)))
        return Code(in_groups(code), None)

    async def sign_in(self, caller: Caller, typed: str) -> Credentials:
        """Trade a transfer code, once, or a recovery code for a token of its own."""
        await self._context.limits.before_code(caller.address)
        id = None
        if code := read_code(typed, _TRANSFER_LENGTH):
            id = (await self._store.read(TRANSFER, digest(code))).value
        elif code := read_code(typed, _RECOVERY_LENGTH):
            id = code[:ID_LENGTH]
        if code and id:
            token, proof = _new_token(id), digest(code)

            def admit(player: StoredPlayer) -> StoredPlayer:
                if proof not in (player.transfer, player.recovery):
                    raise Unauthorized(_WRONG_CODE)
                tokens = (*player.tokens, digest(token))[-_DEVICES:]
                transfer = None if proof == player.transfer else player.transfer
                return replace(player, tokens=tokens, transfer=transfer)

            try:
                player = await self._update(id, admit)
                return Credentials(player.id, player.name, player.bot, token)
            except Unauthorized:
                pass
        await self._context.limits.wrong_code(caller.address, Unauthorized(_WRONG_CODE))

    async def sign_out_others(self, caller: Caller) -> None:
        def keep_this_one(player: StoredPlayer) -> StoredPlayer:
            if caller.token not in player.tokens:
                raise Unauthorized(_UNKNOWN_TOKEN)
            return replace(player, tokens=(caller.token,), transfer=None)

        await self._update(caller.player.id, keep_this_one)

    async def _update(
        self, id: str, change: Callable[[StoredPlayer], StoredPlayer]
    ) -> StoredPlayer:
        async for commit in Attempts():
            key, stamp, stored = await self._store.read(PLAYER, id)
            if stored is None:
                raise Unauthorized(_UNKNOWN_TOKEN)
            player = change(stored)
            self._put(commit, key, stamp, player)
            if await self._store.commit(commit):
                break
        return player

    def _put(self, commit: Commit, key: str, stamp: bytes, player: StoredPlayer) -> None:
        commit.put(key, stamp, player, player.expires_at)
        for kind in (TALLY.name, DAYS, OPEN):
            commit.run("PEXPIREAT", self._keys.of(kind, player.id), player.expires_at)

    async def _check_access(self, caller: Caller, given: str | None) -> None:
        needed = self._context.settings.access_code
        if not needed:
            return
        if not given:
            raise Unauthorized("This server needs an access code for new players. Ask its host")
        await self._context.limits.before_code(caller.address)
        if not secrets.compare_digest(digest(given.strip()), digest(needed)):
            wrong = Unauthorized("That is not this server's access code. Ask its host")
            await self._context.limits.wrong_code(caller.address, wrong)


def _new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"
