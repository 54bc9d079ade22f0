"""Every server option. Each is also a flag of `wordrace serve` and a `WORDRACE_*` variable."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

_T = TypeVar("_T")
_DAY_MS = 24 * 3600 * 1000


class StartupError(Exception):
    """The server cannot start. The message is one line that says what to do."""


def _option(default: _T, help: str, *, secret: bool = False, **extra: Any) -> _T:
    return field(default=default, repr=not secret, metadata={"help": help, **extra})


def _limit(default: int, help: str) -> int:
    return _option(default, help, least=1)


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    host: str = _option("127.0.0.1", "Address to listen on. 0.0.0.0 lets your network in.")
    port: int = _option(8000, "Port to listen on. 0 picks a free one.", least=0, most=65535)
    workers: int = _option(1, "Processes. More than one needs a real Redis.", least=1)
    public_url: str | None = _option(None, "Where players reach this server; links start with it.")
    share: bool = _option(False, "Get a public address for friends elsewhere, with cloudflared.")
    redis_url: str | None = _option(
        None, "The URL of a Redis, of any node of a cluster, or of sentinels.", secret=True
    )
    key_prefix: str = _option("wordrace:", "Starts every Redis key. Another prefix, other data.")
    data_dir: Path | None = _option(None, "Where data is kept when there is no Redis URL.")
    cache_dir: Path | None = _option(None, "Where house bots find openers that `bench` has found.")

    dictionary: tuple[str, ...] = _option(
        (),
        "Offer more words: NAME=ANSWERS[,GUESSES], as files or URLs. Repeatable.",
        secret=True,
    )
    language: tuple[str, ...] = _option(
        (),
        "A --dictionary's language, if not English: NAME=CODE or NAME=none. Repeatable.",
        commas=True,
    )
    daily_zone: str | None = _option(
        None,
        "The time zone whose midnight opens the next daily puzzle. It is stored with the data,"
        " and new data takes this computer's.",
    )
    daily_dictionary: str = _option("en", "The dictionary of the default daily's days to come.")
    daily_order: str | None = _option(
        None, "File or URL of the daily words in order. Other days get secret ones.", secret=True
    )
    daily_start: str | None = _option(
        None, "The date of the first word of --daily-order, if not the day it was first given."
    )
    house_pace: float = _option(10.0, "Seconds that a house bot takes over a guess.", least=0)
    queue_patience: float = _option(
        10.0, "Seconds until quick match takes any rating, and offers a house bot.", least=0.01
    )
    void_seconds: float = _option(
        10.0,
        "Seconds from its start until a quick match that a player has not seen is void.",
        least=0.01,
        most=60,
    )
    away_seconds: float = _option(
        30.0,
        "Seconds without a connection until a match stops waiting for a player. Somebody stands"
        " in for its host after twice that. A single race, and a knockout for a survivor, wait four"
        " times as long.",
        least=0.01,
    )
    leaderboards: bool = _option(True, "Off refuses them; ratings are still kept.")
    game_days: float = _option(30.0, "Days that a finished game is kept.", least=0.00001)
    player_days: float = _option(400.0, "Days that an inactive player is kept.", least=0.00001)

    access_code: str | None = _option(
        None, "New players must give this code, and only players see the leaderboards.", secret=True
    )
    allowed_origins: tuple[str, ...] = _option(
        (), "Other sites whose pages may use the API and the socket, or *. Repeatable.", commas=True
    )
    trusted_proxies: tuple[str, ...] = _option(
        (),
        "Addresses or networks whose X-Forwarded-* headers count. Repeatable.",
        commas=True,
    )
    identity_header: str | None = _option(
        None, "The header in which a trusted proxy says whom it has signed in. Each is one player."
    )
    rate_limits: bool = _option(True, "Off lifts every limit below, for load tests.")
    limit_player_commands: int = _limit(10_000, "Commands per player in 10 seconds.")
    limit_socket_commands: int = _limit(5000, "Messages per socket in 10 seconds.")
    limit_new_players: int = _limit(600, "New players per address in an hour.")
    limit_wrong_codes: int = _limit(500, "Wrong codes per address in 10 minutes.")
    limit_sockets: int = _limit(1000, "Open sockets per address on one process.")
    limit_open_games: int = _limit(100, "Unfinished games per player.")
    limit_player_games: int = _limit(10_000, "New games per player in a day.")
    limit_address_boards: int = _limit(250_000, "Boards of new games per address in a week.")
    limit_watched_games: int = _limit(200, "Unfinished games that one socket follows.")

    log_format: str = _option("text", "How log lines are written.", choices=("text", "json"))
    log_level: str = _option(
        "info", "The least that is logged.", choices=("debug", "info", "warning", "error")
    )
    exit_when_idle: bool = _option(False, "Stop once the last client has left.", hidden=True)

    @property
    def is_private(self) -> bool:
        """Whether strangers are kept from the names that no link leads to."""
        return bool(self.access_code or self.identity_header)

    @property
    def house_pace_ms(self) -> int:
        return int(self.house_pace * 1000)

    @property
    def away_ms(self) -> int:
        return int(self.away_seconds * 1000)

    @property
    def game_ms(self) -> int:
        return int(self.game_days * _DAY_MS)

    @property
    def renewal_ms(self) -> int:
        """The expiry of a player or a league that is in use is put off at most this often."""
        return min(_DAY_MS, self.player_ms // 10)

    @property
    def player_ms(self) -> int:
        return int(self.player_days * _DAY_MS)
