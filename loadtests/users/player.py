"""What every user does: play one game after another, and report each step to locust."""

import itertools
import random
import time
import urllib.request
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import gevent
import msgspec
from locust import User, task

from loadtests.users.boards import Board, Fault
from loadtests.users.screens import Screen
from wordrace.protocol import View

T = TypeVar("T")
R = TypeVar("R")

_turns = itertools.count()


class _Reported(Exception):
    """A fault that has been counted, and ends the game."""


class Player(User):
    abstract = True
    protocol = "WS"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options = self.environment.parsed_options
        self.screens: list[Screen] = []
        self._turn = next(_turns)

    @abstractmethod
    def play_game(self) -> None: ...

    @task
    def play(self) -> None:
        try:
            self.play_game()
        except _Reported:
            self.on_stop()
            time.sleep(1)

    def on_stop(self) -> None:
        while self.screens:
            self.screens.pop().drop()

    def next_host(self) -> str:
        """The nodes in turn, so that rivals are on different ones."""
        if not self.host:
            raise Fault("name the server with --host")
        hosts = [self.host, *self.options.other_hosts.replace(",", " ").split()]
        self._turn += 1
        return str(hosts[self._turn % len(hosts)]).rstrip("/")

    def connect(self, history: bool = True, **hello: object) -> Screen:
        with self.step("connect"):
            return Screen(self.next_host(), self.options.patience, history, **hello)

    def answers(self) -> list[str]:
        with self.checking("dictionary"):
            return _answers(str(self.host).rstrip("/"))

    def new_board(self, player: str) -> Board:
        return Board(player, self.answers())

    def together(self, act: Callable[[T], R], actors: Iterable[T]) -> list[R]:
        """Each acts in a greenlet of their own. The first failure stops them all."""

        def attempt(actor: T) -> R | _Reported:
            try:
                return act(actor)
            except _Reported as reported:
                return reported  # gevent would log it if it were raised

        greenlets = [gevent.spawn(attempt, actor) for actor in actors]
        try:
            with gevent.iwait(greenlets) as finished:
                for greenlet in finished:
                    if isinstance(greenlet.get(), _Reported):
                        raise _Reported
            return [greenlet.value for greenlet in greenlets]
        finally:
            gevent.killall(greenlets)

    def wait_for_everybody(self, period: float) -> None:
        """Until the next multiple of `period` on the wall clock, which workers have in common."""
        period = max(0.1, period)
        time.sleep(period - time.time() % period)

    def think(self, share: float = 1) -> None:
        time.sleep(self.options.think * share * random.uniform(0.5, 1.5))

    def guess(self, screen: Screen, game: str, board: Board, name: str = "guess to reply") -> float:
        """Returns the time when it was sent."""
        word = board.next_word()
        with self.step(name) as sent:
            board.accept(word, screen.play("guess", game=game, word=word, row=len(board.words) + 1))
        return sent

    def check_final(self, screen: Screen, game: str, boards: list[Board], since: float) -> View:
        with self.checking("final view"):
            at, view = screen.expect("final view", game, lambda view: view.over)
            for board in boards:
                board.check_final(view)
        self.report("final view", at - since)
        return view

    @contextmanager
    def step(self, name: str, protocol: str = "") -> Iterator[float]:
        with self.checking(name, protocol) as began:
            yield began
        self.report(name, time.perf_counter() - began, protocol=protocol)

    @contextmanager
    def checking(self, name: str, protocol: str = "") -> Iterator[float]:
        """Like `step`, but only a failure is reported."""
        began = time.perf_counter()
        try:
            yield began
        except Fault as fault:
            self.report(name, time.perf_counter() - began, fault, protocol)
            raise _Reported from None

    def report(
        self, name: str, seconds: float, fault: Fault | None = None, protocol: str = ""
    ) -> None:
        self.environment.events.request.fire(
            request_type=protocol or self.protocol,
            name=name,
            response_time=max(0, seconds) * 1000,
            response_length=0,
            exception=fault,
            context={"user": type(self).__name__},
        )


@cache
def _answers(host: str) -> list[str]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"{host}/v1/dictionaries/en?length=5", timeout=30) as response:
            return list(msgspec.json.decode(response.read())["answers"])
    except OSError as error:
        raise Fault(f"cannot fetch the dictionary: {error}") from None
