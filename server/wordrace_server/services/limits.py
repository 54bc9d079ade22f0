"""Limits that keep a public server safe. Counters live in Redis, so they hold across nodes."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

import msgspec

from wordrace.refusals import RateLimited, Refusal, Unavailable
from wordrace_server.process.logs import log
from wordrace_server.services.caller import Caller
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.heartbeat import Heartbeat
from wordrace_server.store.records import BITTEN, GAMES_USED, LIMIT

COMMAND_WINDOW_MS = 10_000
_HOUR_MS = 3600_000
_DAY_MS, _WEEK_MS = 24 * _HOUR_MS, 7 * 24 * _HOUR_MS
_WRONG_CODE_WINDOW_MS = 600_000
_LADDER_SHARE = 0.8
#: A board takes about a kilobyte too, but by default words are kept 13 times as long.
_BOARDS_PER_KB = 13
#: The setting behind each refusal.
_LIMITS = {
    "too_many_messages": "socket-commands",
    "too_many_commands": "player-commands",
    "too_many_players": "new-players",
    "too_many_wrong_codes": "wrong-codes",
    "too_many_sockets": "sockets",
    "too_many_followed": "watched-games",
    "too_many_new_games": "player-games",
    "too_many_boards": "address-boards",
    "too_much_saved": "address-boards",
} | dict.fromkeys(
    ("too_many_games", "too_many_challenges", "too_many_matches", "too_many_new_leagues"),
    "open-games",
)


def address_of(host: str | None) -> str:
    """What counts as one address: an IPv4 address, or the /64 that one IPv6 household has."""
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or f"{int(address) >> 64:x}")


class Limits:
    def __init__(self, settings: ServerSettings, store: Store, heartbeat: Heartbeat) -> None:
        self._settings = settings
        self._store = store
        self._heartbeat = heartbeat
        self._on = settings.rate_limits
        self._sockets: Counter[str] = Counter()
        # Commands are reported to Redis in batches, so that a guess stays one round trip.
        self._batch = max(1, settings.limit_player_commands // 20)
        self._window_ends = 0.0
        self._commands: dict[object, int] = {}
        self._blocked: set[str] = set()
        self._bitten: set[str] = set()

    def command(self, player: str | None, socket: int | None = None) -> Awaitable[None] | None:
        """Count a command of a player, on a socket or both. Await whatever this returns."""
        if not self._on:
            return None
        if (now := time.monotonic()) > self._window_ends:
            left_ms = COMMAND_WINDOW_MS - self._store.now() % COMMAND_WINDOW_MS
            self._window_ends, self._commands, self._blocked = now + left_ms / 1000, {}, set()
        counts = self._commands
        if socket is not None:
            counts[socket] = count = counts.get(socket, 0) + 1
            if count > self._settings.limit_socket_commands:
                raise RateLimited(
                    "Too many messages. Try again in {retry_after} s",
                    self._seconds_left(COMMAND_WINDOW_MS),
                    reason="too_many_messages",
                )
        if player is None:
            return None
        counts[player] = count = counts.get(player, 0) + 1
        return self._report(player) if player in self._blocked or not count % self._batch else None

    async def _report(self, player: str) -> None:
        if player not in self._blocked:
            total = await self._add("commands", player, COMMAND_WINDOW_MS, self._batch)
            if total <= self._settings.limit_player_commands:
                return
            self._blocked.add(player)
        raise RateLimited(
            "Too many commands. Try again in {retry_after} s",
            self._seconds_left(COMMAND_WINDOW_MS),
            reason="too_many_commands",
        )

    async def new_player(self, address: str) -> None:
        self.require_memory()
        limit = self._settings.limit_new_players
        if self._on and await self._add("players", address, _HOUR_MS) > limit:
            raise RateLimited(
                "Too many new players from your address. Try again in {retry_after} s",
                self._seconds_left(_HOUR_MS),
                reason="too_many_players",
            )

    async def new_challenge(self, player: str) -> None:
        """A challenge is kept as long as a game is, so a player may set as many in an hour."""
        limit = self._settings.limit_open_games
        if self._on and await self._add("challenges", player, _HOUR_MS) > limit:
            raise RateLimited(
                "Too many challenges. Try again in {retry_after} s",
                self._seconds_left(_HOUR_MS),
                reason="too_many_challenges",
            )

    async def new_match(self, player: str) -> None:
        """As with challenges: a match is kept for long, whether or not anybody plays it."""
        limit = self._settings.limit_open_games
        if self._on and await self._add("matches", player, _HOUR_MS) > limit:
            raise RateLimited(
                "Too many new matches. Try again in {retry_after} s",
                self._seconds_left(_HOUR_MS),
                reason="too_many_matches",
            )

    async def new_league(self, player: str) -> None:
        self.require_memory()
        limit = self._settings.limit_open_games
        if self._on and await self._add("leagues", player, _HOUR_MS) > limit:
            raise RateLimited(
                "Too many new leagues. Try again in {retry_after} s",
                self._seconds_left(_HOUR_MS),
                reason="too_many_new_leagues",
            )

    async def before_game(self, player: str, address: str, bots: bool) -> None:
        """An allowance can be used all at once, as a bot contest does, and comes back evenly.

        At each address, the games that only `bots` play have an allowance of their own.
        """
        self.require_memory()
        for_player, for_address = await self._waits(player, address, bots, 1)
        if for_address > max(0, for_player):
            raise RateLimited(
                "Too many games from your address. Try again in {retry_after} s",
                for_address,
                reason="too_many_boards",
            )
        if for_player > 0:
            raise RateLimited(
                "Too many new games. Try again in {retry_after} s",
                for_player,
                reason="too_many_new_games",
            )

    async def keep_words(
        self, caller: Caller, change: Change, words: Sequence[object], old: Sequence[object] = ()
    ) -> None:
        """A list, or a copy of one, counts as boards by how much it outgrows the `old` one."""
        size, before = (len(msgspec.json.encode(each)) // 1000 for each in (words, old))
        if (boards := (size - before) * _BOARDS_PER_KB) <= 0:
            return
        player, address = caller.player, caller.address
        _, wait = await self._waits(player.id, address, player.bot, 1, boards)
        if wait > 0:
            raise RateLimited(
                "Too many words have been saved from your address. Try again in {retry_after} s",
                wait,
                reason="too_much_saved",
            )
        change.after(partial(self.count_game, None, address, player.bot, boards))

    async def ladder_rest(self, bot: str, address: str) -> int:
        """The seconds until a bot's next quick match. It leaves room for its other games."""
        return max(0, *await self._waits(bot, address, True, _LADDER_SHARE))

    async def count_game(
        self, player: str | None, address: str, bots: bool, boards: int = 1
    ) -> None:
        """The game exists by now, so a failure here must not become its answer.

        Without a `player`, these are only more boards in a game.
        """
        if self._on:
            with suppress(Unavailable):
                await GAMES_USED.add(self._store, self._cost(player, address, bots, boards))

    def note(self, refusal: Refusal) -> None:
        """Call it for each refusal that is sent, or that holds something up."""
        if limit := _LIMITS.get(refusal.reason or ""):
            self._bitten.add(f"--limit-{limit}")

    async def report(self) -> None:
        """Tell the host which limits have refused somebody since the last report."""
        bitten, self._bitten = self._bitten, set()
        if bitten:
            for option in bitten - (await BITTEN.held(self._store)).keys():
                log.warning("a limit has refused somebody", limit=option)
            await BITTEN.hold(self._store, bitten, self._store.now() + _HOUR_MS)

    async def before_code(self, address: str) -> None:
        """Past the limit even a right code is refused, or guessing could simply go on."""
        if self._on:
            id = self._id("codes", address, _WRONG_CODE_WINDOW_MS)
            counts = await LIMIT.read_each(self._store, [id])
            if int(counts.get(id, 0)) >= self._settings.limit_wrong_codes:
                raise RateLimited(
                    "Too many wrong codes from your address. Try again in {retry_after} s",
                    self._seconds_left(_WRONG_CODE_WINDOW_MS),
                    reason="too_many_wrong_codes",
                )

    async def wrong_code(self, address: str, refusal: Refusal) -> NoReturn:
        await self.before_code(address)
        if self._on:
            await self._add("codes", address, _WRONG_CODE_WINDOW_MS)
        raise refusal

    def open_socket(self, address: str) -> None:
        """This and the other socket limits guard one process's memory, so each counts its own."""
        if self._on and self._sockets[address] >= self._settings.limit_sockets:
            raise RateLimited(
                "Too many connections from your address", 10, reason="too_many_sockets"
            )
        self._sockets[address] += 1

    def close_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def watched_games(self, count: int) -> None:
        if self._on and count >= self._settings.limit_watched_games:
            raise RateLimited(
                "This connection follows too many games. Unwatch one first",
                10,
                reason="too_many_followed",
            )

    def require_memory(self) -> None:
        if self._heartbeat.nearly_full:
            raise Unavailable(
                "The server is nearly full. Games in progress go on, but no new ones",
                reason="server_full",
            )

    async def _waits(
        self, player: str, address: str, bots: bool, share: float, boards: int = 1
    ) -> tuple[int, int]:
        """The seconds until a game fits in this share of the player's and address's allowances."""
        if not self._on:
            return 0, 0
        cost = self._cost(player, address, bots, boards)
        owed = await GAMES_USED.owed(self._store, cost)
        for_player, for_address = (
            math.ceil((ms + more - max(share * most, more)) / 1000)
            for ms, more, most in zip(owed, cost.values(), (_DAY_MS, _WEEK_MS), strict=True)
        )
        return for_player, for_address

    def _cost(
        self, player: str | None, address: str, bots: bool, boards: int = 1
    ) -> dict[str, float]:
        cost = {f"player-{player}": _DAY_MS / self._settings.limit_player_games} if player else {}
        ms = boards * _WEEK_MS / self._settings.limit_address_boards
        return cost | {f"{'bots' if bots else 'address'}-{address}": ms}

    def _id(self, what: str, who: str, window_ms: int) -> str:
        return f"{what}-{who}-{self._store.now() // window_ms}"

    async def _add(self, what: str, who: str, window_ms: int, amount: int = 1) -> int:
        return await LIMIT.count(self._store, self._id(what, who, window_ms), amount, window_ms)

    def _seconds_left(self, window_ms: int) -> int:
        return (window_ms - self._store.now() % window_ms) // 1000 + 1
