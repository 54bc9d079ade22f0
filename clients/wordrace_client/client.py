"""The SDK's front door."""

import time
from collections.abc import AsyncGenerator, AsyncIterator
from pathlib import Path
from typing import Any, Self

import msgspec

from wordrace import protocol
from wordrace.refusals import NotFound
from wordrace.rules import Options
from wordrace_client.game import Game
from wordrace_client.identity import Identity
from wordrace_client.links import Link, parsed, server_url
from wordrace_client.match import Match, match_body
from wordrace_client.residency import Residency
from wordrace_client.rest.games import RestGames
from wordrace_client.rest.resources import Resources
from wordrace_client.ticket import Ticket
from wordrace_client.transport.connection import State
from wordrace_client.transport.http import Http
from wordrace_client.transport.keys import Keys
from wordrace_client.transport.subscriptions import Subscriptions


class Client(Resources):
    """One player on one server. Use it with `async with`.

    The `server` is an address, which may include a path. Give a `token`, or a `name` to become a
    new player, or neither to only watch. `bot` labels a new player as one, and `access_code` is
    the host's, if the server asks new players for one.

    The client pings every `timeout` seconds, and a connection that is silent for so long when it
    owes an answer counts as lost. It then reconnects, after pauses that grow to five seconds, and
    repeats what is safe to repeat, for `patience` seconds (None: for ever).
    Dictionaries, and the keys of unanswered requests, are kept in `cache_dir`, if one is given.
    """

    def __init__(
        self,
        server: str = "http://localhost:8000",
        *,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        access_code: str | None = None,
        patience: float | None = 120,
        timeout: float = 10,
        cache_dir: Path | None = None,
    ) -> None:
        keys = Keys(server := server_url(server), cache_dir and cache_dir / "unanswered")
        super().__init__(Http(server, token, patience, timeout, keys), cache_dir)
        self.rest = RestGames(self._http)
        """The same games over REST."""
        hello = protocol.Hello(token=token)
        if token is None and name is not None:
            hello = protocol.Hello(name=name, bot=bot, access_code=access_code)
        self._subscriptions = Subscriptions(self.server, hello, patience, timeout, keys)
        self._connection = self._subscriptions.connection
        self._ticket: Ticket | None = None
        self._residency: Residency | None = None

    def __repr__(self) -> str:
        who = repr(self.player.name) if self.player else "watching"
        return f"<Client {who} at {self.server}, {self.state}>"

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def connect(self) -> None:
        """Open the socket, unless it is open. Whoever calls this calls `close`."""
        if self.state in ("connected", "reconnecting"):
            return
        welcome = await self._connection.open()
        self.player = welcome.player
        self._http.token = welcome.token or self._http.token
        self._http.reached = True

    async def close(self) -> None:
        """Your seats stay yours: a closed connection is not a resignation."""
        try:
            await self._connection.close()
            if self._ticket:
                await self._ticket._withdraw()
        finally:
            await self._http.close()

    @property
    def identity(self) -> Identity | None:
        """Keep its `token` to be the same player next time."""
        player, token = self.player, self._http.token
        return Identity(player.id, player.name, player.bot, token) if player and token else None

    @property
    def state(self) -> State:
        """`connecting`, `connected`, `reconnecting` or `closed`."""
        return self._connection.state.value

    def states(self) -> AsyncIterator[State]:
        """The state now, then each change up to `closed`. If the client gave up, raises why."""
        return self._connection.state.follow()

    @property
    def unfinished(self) -> list[str]:
        """The ids of the games that you had not finished when the socket opened, oldest first."""
        socket = self._connection.socket
        return list(socket.welcome.games) if socket else []

    def now(self) -> int:
        """The server's time in Unix milliseconds. Until a view or `info` has come, the device's."""
        return self._subscriptions.clock.now()

    async def info(self) -> protocol.ServerInfo:
        info = await super().info()
        self._subscriptions.clock.saw(info.now)
        return info

    async def ping(self) -> float:
        """The seconds to the server and back."""
        began = time.perf_counter()
        await self._connection.ask(protocol.Ping())
        return time.perf_counter() - began

    async def create(self, options: Options | None = None, /, **settings: Any) -> Game:
        """Host a new game: solo, unless `mode` says otherwise.

        The keywords are the fields of `wordrace.rules.Options`, and override `options`.
        """
        options = msgspec.structs.replace(options or Options(), **settings)
        return await self._subscriptions.follow(Game, protocol.Create(options))

    async def join(self, link: str | Link) -> Game:
        """Take a seat in a race, return to your own game, or begin or resume a challenge."""
        link = parsed(link, "game", "challenge")
        if link.kind == "challenge":
            return await self.play_challenge(link.id)
        try:
            return await self._subscriptions.follow(Game, protocol.Join(link.id))
        except NotFound:
            if link.kind is None:
                try:
                    return await self.play_challenge(link.id)
                except NotFound as refusal:
                    if refusal.reason != "no_such_challenge":
                        raise refusal from None
            raise

    async def watch(self, link: str | Link) -> Game:
        """Follow a game. With a seat in it, you get your own view and can play."""
        return await self._subscriptions.follow(Game, protocol.Watch(parsed(link, "game").id))

    async def create_match(self, **fields: Any) -> Match:
        """Host a match. The keywords are the fields of `protocol.NewMatch`."""
        body = match_body(protocol.NewMatch, fields)
        made = await self._http.create("/v1/matches", protocol.MatchView, body)
        return await self.watch_match(made.id)

    async def join_match(self, link: str | Link, *, name: str | None = None) -> Match:
        """Enter a match, or return to it. During a round, you play from the next one.

        A `name` is yours in this match alone. This is the very match that the link names: for the
        latest that has been played on from it, pass what `locate` gives.
        """
        return await self._follow_match(protocol.JoinMatch(parsed(link, "match").id, name))

    async def watch_match(self, link: str | Link) -> Match:
        """Follow a match. If you are a member or its host, you get your own view."""
        return await self._follow_match(protocol.WatchMatch(parsed(link, "match").id))

    async def play_challenge(self, id: str, *, name: str | None = None) -> Game:
        """Your open game, or else that of your next word, or else your last.

        A `name` is yours in this homework alone.
        """
        view = await self.rest.play_challenge(id, name=name)
        return await self._subscriptions.follow(Game, protocol.Watch(view.id))

    async def play_through(
        self, link: str | Link, *, name: str | None = None
    ) -> AsyncGenerator[Game, None]:
        """The game of each word of homework that you have yet to do, once the last is over.

        Raises `BoardClosed` if the homework closed before you began.
        """
        id = parsed(link, "challenge").id
        while True:
            try:
                game = await self.play_challenge(id, name=name)
            except NotFound as refusal:
                if refusal.reason == "no_such_challenge":
                    raise
                return  # homework outlasts its games
            if game.view.over:
                await game.leave()
                return
            yield game
            if not game.view.over:
                await game.finished()
            await game.leave()

    async def queue(
        self, *, bots: bool = False, patient: bool = True, dictionary: str | None = None
    ) -> Ticket:
        """Wait for a quick match. With `bots`, a person may meet a queued bot too.

        Unless `patient`, it returns even while the ticket is waiting out a `refusal`. You meet
        only those who asked for the same `dictionary`. To ask for another gives up an earlier wait.
        """
        if self._ticket and self._ticket._wish.dictionary != dictionary:
            await self._ticket._withdraw()
        if not (self._ticket and self._ticket.waiting):
            self._ticket = Ticket(self._subscriptions, bots, dictionary)
        await self._ticket._placed(or_refused=not patient)
        return self._ticket

    async def quick_match(
        self, *, bots: bool = False, house_bot: bool = False, dictionary: str | None = None
    ) -> Game:
        """Queue until matched. With `house_bot`, take the one that is offered after a while."""
        try:
            ticket = await self.queue(bots=bots, dictionary=dictionary)
            return await (ticket.accept() if house_bot else ticket.match())
        finally:
            if self._ticket:
                await self._ticket._withdraw()

    async def serve(self, parallel: int = 1) -> Residency:
        """Let any host add this bot, to up to `parallel` races and matches at once."""
        wish = protocol.Serve(parallel)
        # It listens before it asks, since a push may come right behind the answer.
        residency = self._residency or Residency(self._subscriptions, wish)
        self._subscriptions.residency = residency
        try:
            await self._connection.ask(wish)
            self._residency, residency._wish = residency, wish
        finally:
            self._subscriptions.residency = self._residency
        return residency

    async def _follow_match(self, command: protocol.MatchCommand) -> Match:
        match = await self._subscriptions.follow(Match, command)
        match._http = self._http
        return match
