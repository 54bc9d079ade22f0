"""Games over REST: each call answers with a view, and nothing is followed."""

import datetime
from typing import TypedDict, Unpack

import msgspec

from wordrace.protocol import BotName, KickPlayer, NewBot, NewGuess, View
from wordrace.rules import Difficulty, Options
from wordrace.rules.settings import Mode, Rivals, Win
from wordrace_client.transport.http import Http, segment


class GameSettings(TypedDict, total=False):
    """The fields of `wordrace.rules.Options`, as keyword arguments."""

    mode: Mode | None
    dictionary: str | None
    length: int | None
    max_guesses: int | None
    difficulty: Difficulty | None
    word: str | None
    seats: int | None
    clock: int | None
    countdown: int | None
    win: Win | None
    rivals: Rivals | None
    host_plays: bool | None
    number: int | None
    date: datetime.date | None


class RestGames:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def create(self, **settings: Unpack[GameSettings]) -> View:
        body = Options(**settings)
        return await self._http.call("POST", "/v1/games", View, body, repeatable=False)

    async def view(self, game: str) -> View:
        """Lists every player, even of a big race."""
        return await self._http.get(f"/v1/games/{segment(game)}", View)

    async def guess(self, game: str, word: str, row: int | None = None) -> View:
        """Only a guess with its `row` is sent again after a lost reply."""
        return await self._post(game, "guesses", NewGuess(word, row), repeatable=row is not None)

    async def join(self, game: str) -> View:
        return await self._post(game, "join")

    async def ready(self, game: str) -> View:
        return await self._post(game, "ready")

    async def start(self, game: str) -> View:
        return await self._post(game, "start")

    async def resign(self, game: str) -> View:
        return await self._post(game, "resign")

    async def rematch(self, game: str) -> View:
        return await self._post(game, "rematch")

    async def kick(self, game: str, player: str) -> View:
        return await self._post(game, "kick", KickPlayer(player))

    async def add_bot(self, game: str, bot: BotName) -> View:
        return await self._post(game, "bots", NewBot(bot), repeatable=False)

    async def play_challenge(self, challenge: str) -> View:
        return await self._http.call("POST", f"/v1/challenges/{segment(challenge)}/play", View)

    async def _post(
        self, game: str, action: str, body: msgspec.Struct | None = None, repeatable: bool = True
    ) -> View:
        path = f"/v1/games/{segment(game)}/{action}"
        return await self._http.call("POST", path, View, body, repeatable=repeatable)
