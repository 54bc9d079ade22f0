"""A bot on a server: finding games, seeing them through, rematches and matches."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from msgspec.structs import asdict

from wordrace.protocol import MatchView, View
from wordrace.refusals import GameFull, NotFound, Refusal, Unauthorized
from wordrace.rules import Options
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import (
    TIMEOUTS_IN_A_ROW,
    BotError,
    BotNotLoaded,
    BotTimedOut,
    OutsideFault,
)
from wordrace_client.bots.racing.board import play_board
from wordrace_client.bots.racing.engagements import Rematches, Rounds, readmitted
from wordrace_client.bots.racing.ladder import Ladder
from wordrace_client.bots.racing.statistics import Tally, standing
from wordrace_client.bots.turn import Refused
from wordrace_client.client import Client
from wordrace_client.errors import BadReply, ClientError, Closed
from wordrace_client.game import Game
from wordrace_client.links import Link
from wordrace_client.match import Match
from wordrace_client.residency import Residency
from wordrace_client.transport.backoff import Backoff

_FAREWELL_SECONDS = 2
_SILENCE_SECONDS = 2
_REMOVED = "has no seat for this bot, which the host has removed"
_BEFORE_PLAY = ("lobby", "countdown")


class _CannotGoOnError(Exception):
    """A resident has failed for good, so hosts must not find it online any longer."""


class Runner:
    """Plays `games` games, or with None as many as come.

    After a `BotError` it begins no more, unless `forfeit` makes that lose one game alone.
    An `OutsideFault` is raised instead, and leaves the boards open for the bot to come back to.
    """

    def __init__(
        self,
        client: Client,
        bot: Bot,
        say: Callable[[str], None],
        on_failure: Callable[[BotError], None],
        *,
        games: int | None = None,
        pace: float | None = None,
        forfeit: bool = False,
    ) -> None:
        self.tally = Tally()
        self.failed = False
        self._client = client
        self._bot = bot
        self._say = say
        self._on_failure = on_failure
        self._games_left = games
        self._pace = pace
        self._forfeit = forfeit
        self._timeouts = 0
        self._seated: set[Game] = set()
        self._engagements: set[Rematches | Rounds] = set()
        self._residency: Residency | None = None

    async def practise(
        self, options: Options, rivals: Sequence[str], at_once: int, resume: Iterable[str] = ()
    ) -> None:
        """Games that need nobody else: solo, or against these bots. Any to `resume` come first."""
        unfinished = list(resume)

        async def lane() -> None:
            while self._claim():
                game = await self._take_up(unfinished, lambda view: _is_practice(view, options))
                if not game:
                    game = await self._client.create(options)
                    self._seated.add(game)
                    for rival in rivals:
                        await self._add(game, rival)
                await self._play(game)
                await game.leave()

        await self._together(lane() for _ in range(at_once))

    async def host(self, options: Options) -> None:
        async def lane() -> None:
            game = await self._client.create(options)
            link = await self._client.invitation(game.id)
            self._say(f"To race this bot, open {link} or run: wordrace join {link}")
            self._say(link.advice)
            await self._stay(game)

        self._claim()
        await self._together([lane()])

    async def join(self, links: Sequence[Link]) -> None:
        async def lane(link: Link) -> None:
            if (link := await self._client.locate(link)).kind == "match":
                return await self._stay(await self._client.join_match(link))
            if link.kind == "challenge" and (await self._client.challenge(link.id)).word_count > 1:
                return await self._do_homework(link)
            game = await self._client.join(link)
            if game.view.status == "lobby":
                self._say(f"Joined {game.id}, and ready.")
            return await self._stay(game)

        await self._together(lane(link) for link in links if self._claim())

    async def ladder(
        self, at_once: int, resume: Iterable[str] = (), dictionary: str | None = None
    ) -> None:
        """Quick matches, beginning with any among the games to `resume`."""
        await self._together(self._ladder_lanes(at_once, resume, dictionary))

    async def serve(
        self,
        residency: Residency,
        ladder: int = 0,
        resume: Iterable[str] = (),
        dictionary: str | None = None,
    ) -> None:
        """Play wherever the bot is added, and quick matches in up to `ladder` spare places."""

        async def attend() -> None:
            try:
                async with asyncio.TaskGroup() as visits:
                    async for game in residency:
                        if game.view.status == "lobby":
                            self._say(f"{game.id}  has a seat for this bot")
                        visits.create_task(self._visit(game))
            except ExceptionGroup as failures:
                raise failures.exceptions[0] from None

        self._residency = residency
        with suppress(_CannotGoOnError):
            await self._together([attend(), *self._ladder_lanes(ladder, resume, dictionary)])

    def _ladder_lanes(
        self, at_once: int, resume: Iterable[str], dictionary: str | None
    ) -> list[Coroutine[Any, Any, None]]:
        ladder = Ladder(self._client, self._say, dictionary, self._residency)
        unfinished = list(resume)
        # A socket has one place in the queue, so lanes take turns at it.
        queueing = asyncio.Lock()

        async def lane(number: int) -> None:
            while True:
                await ladder.room(number)
                async with queueing:
                    if not self._claim():
                        return
                    game = await self._take_up(unfinished, lambda view: view.quick)
                    game = game or await ladder.next_match(number)
                if game:
                    await self._visit(game)
                if self._games_left is not None and not (game and game.view.status == "finished"):
                    self._games_left += 1  # a void match is not one of the games asked for

        return [lane(number + 1) for number in range(at_once)]

    async def _visit(self, game: Game) -> None:
        """Play one of many games. Whatever becomes of it, the others go on."""
        try:
            await self._play(game)
        except Unauthorized:
            raise
        except (Refusal, BadReply, Closed) as trouble:
            self._say(f"{game.id}  was given up: {trouble}")
            self._seated.discard(game)
            with suppress(Refusal, ClientError):
                await game.resign()
        await game.leave()
        if self.failed and self._residency:
            raise _CannotGoOnError

    async def _take_up(
        self, unfinished: list[str], wanted: Callable[[View], object]
    ) -> Game | None:
        while unfinished:
            with suppress(NotFound):
                view = await self._client.rest.view(unfinished.pop(0))
                if wanted(view) and not view.over:
                    return await self._client.watch(Link(view.id))
        return None

    async def _add(self, game: Game, bot: str) -> None:
        """A resident that others have taken since the last game is worth waiting for."""
        await Backoff(None).retry(partial(game.add_bot, bot), GameFull)

    async def _do_homework(self, link: Link) -> None:
        async with aclosing(self._client.play_through(link)) as games:
            async for game in games:
                await self._play(game)
                if game.view.round != game.view.word_count and not self._claim():
                    break
        homework = await self._client.challenge(link.id)
        closed = " It has closed." * homework.closed
        self._say(f"This bot has done {homework.done} of {homework.word_count} words.{closed}")

    def _claim(self) -> bool:
        """Take one of the games that are left to play."""
        if self.failed or self._games_left == 0:
            return False
        if self._games_left is not None:
            self._games_left -= 1
        return True

    async def _together(self, lanes: Iterable[Coroutine[Any, Any, None]]) -> None:
        tasks = [asyncio.create_task(lane) for lane in lanes]
        try:
            await asyncio.gather(*tasks)
        except OutsideFault:
            self._keep_boards()
            raise
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._give_up_seats()

    def _keep_boards(self) -> None:
        """To resign would be to lose. Only the seats in lobbies are left to be given up."""
        self._seated = {game for game in self._seated if game.view.status == "lobby"}
        self._engagements = {e for e in self._engagements if e.seat.view.status == "lobby"}
        self._residency = None
        self._say("The bot is not at fault, so it has not resigned. Any clock runs on.")

    async def _give_up_seats(self) -> None:
        """A bot that has been stopped keeps nobody waiting for the clock."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                if self._residency:
                    with suppress(ClientError):
                        await self._residency.resign()
                for seat in self._seated | {engagement.seat for engagement in self._engagements}:
                    with suppress(Refusal, ClientError):
                        await seat.resign()

    async def _play(self, game: Game, among_bots: bool = False) -> None:
        """See a game through."""
        if not game.view.word_count:  # nobody waits for homework, so a stopped bot keeps its word
            self._seated.add(game)
        dictionary = await self._client.dictionary(game.view)  # a private one is refused
        while True:
            if "ready" in game.view.actions:
                await game.ready()
            view = await game.wait_for(lambda view: view.status not in _BEFORE_PLAY or not view.me)
            if view.me or self._residency:  # a host adds a resident again
                break
            if not (view.kicked and await readmitted(game, self._say)):
                break
        if view.status == "cancelled" or not view.me:
            self._seated.discard(game)
            why = "was cancelled" if view.over else "has no seat for this bot"
            self._say(f"{game.id}  {_REMOVED if view.kicked else why}")
            return
        pace = self._pace or 0 if among_bots else self._pace
        refused: list[Refused] = []
        try:
            await play_board(self._bot, game, dictionary, pace, refused)
            self._timeouts = 0
        except OutsideFault:
            raise
        except BotError as error:
            forfeited = self._forfeits(error)
            await game.resign()
            if not forfeited:
                self.tally.refused += len(refused) if self._bot.retries else 0
                return
        finally:
            if not game.my_turn:
                self._seated.discard(game)
        try:
            await asyncio.wait_for(game.wait_for(_is_past), _SILENCE_SECONDS)
        except TimeoutError:
            self._say(f"{game.id}  {standing(game.view)}")
        if (view := await game.wait_for(_is_past)).status == "cancelled":
            self._say(f"{game.id}  was cancelled")
        elif view.over:
            self._say(self.tally.add(view, len(refused), dictionary))

    def _forfeits(self, error: BotError) -> bool:
        """Report a failure. True if it costs only this game."""
        self._on_failure(error)
        self._timeouts = self._timeouts + 1 if isinstance(error, BotTimedOut) else 0
        if self._timeouts == TIMEOUTS_IN_A_ROW and self._forfeit:
            self._say(f"This bot ran out of time in {self._timeouts} games in a row, so it stops.")
        elif self._forfeit and not isinstance(error, BotNotLoaded):
            self.tally.forfeits += 1
            return True
        self.failed = True
        return False

    async def _stay(self, seat: Game | Match) -> None:
        """Play each game under a link, for as long as they come and there are games to play."""
        engagement: Rematches | Rounds
        if isinstance(seat, Match):
            engagement = Rounds(seat, self._say)
        else:
            engagement = Rematches(seat, self._say, asks=self._games_left is not None)
        self._engagements.add(engagement)
        async for game in engagement.games():
            await self._play(game, engagement.among_bots)
            if not (await engagement.goes_on() and self._claim()):
                break
        await engagement.close()
        self._engagements.discard(engagement)
        if self.failed and isinstance(engagement, Rounds) and _can_return(engagement.seat.view):
            self._say("This bot has left the match. The same command returns it to its points.")
            if not self._forfeit:
                self._say("With --forfeit, an error loses only its round.")


def _is_practice(view: View, options: Options) -> bool:
    """Whether it is a game that `Runner.practise` could have begun with these options."""
    if view.quick or view.match or view.challenge or options.word or "guess" not in view.actions:
        return False
    asked = {name: value for name, value in asdict(options).items() if value is not None}
    alike = asked.items() <= asdict(view.settings).items()
    return (
        alike and bool(view.rivals) == (options.mode == "race") and all(r.bot for r in view.rivals)
    )


def _is_past(view: View) -> bool:
    """A bot that is kicked must not sit out the round, or it could not come back in time."""
    return view.over or view.kicked


def _can_return(view: MatchView) -> bool:
    return not (view.over or view.kicked) and view.scoring != "knockout"
