"""Strangers who meet through the queue, perhaps from different workers."""

import secrets
import time
from contextlib import suppress

from loadtests.users.boards import Fault
from loadtests.users.player import Player
from loadtests.users.screens import Screen
from wordrace.protocol import View

#: Beyond --patience: a lone player is offered a house bot only after the server's own patience.
_QUEUE_SECONDS = 30


class QuickMatchPlayer(Player):
    """Takes whoever comes, or the house bot that is offered."""

    weight = 2
    bot = False
    _game: str | None = None

    def play_game(self) -> None:
        if not self.screens:
            self.screens.append(self.connect(name="Stranger", bot=self.bot))
        screen = self.screens[0]
        board = self.new_board(screen.player)
        with self.step("queue to match"):
            match = self._find_match(screen)
        self._game = game = match.id
        time.sleep(max(0, (match.starts_at or 0) - match.now) / 1000)
        with self.checking("start"):
            screen.expect("start", game, lambda view: view.status != "countdown")
        while board.open:
            self.think()
            self.guess(screen, game, board)
        with self.checking("final view"):
            board.check_final(self._wait_for_rival(screen, game))
            screen.forget(game)
        self._game = None

    def on_stop(self) -> None:
        if self._game and self.screens:
            with suppress(Fault):  # or the rival would wait out the clock
                self.screens[0].send("resign", game=self._game)
        self._game = None
        super().on_stop()

    def _find_match(self, screen: Screen) -> View:
        def match() -> tuple[float, View] | None:
            return screen.first(lambda view: view.quick)

        screen.offer, ticket = None, secrets.token_hex(8)
        screen.send("queue", ticket=ticket)
        screen.wait(lambda: match() or screen.offer, _QUEUE_SECONDS)
        if screen.offer and not match():
            screen.send("queue", ticket=ticket, house_bot=screen.offer)
        if (arrival := screen.wait(match)) is None:
            raise Fault("missing match")
        return arrival[1]

    def _wait_for_rival(self, screen: Screen, game: str) -> View:
        """A rival may take minutes. The view is missing once a second socket finds the end."""
        while not screen.wait(lambda: screen.first(lambda view: view.over)):
            witness = self.connect()
            try:
                seen = witness.play("watch", game=game)
            finally:
                witness.drop()
            if seen.over or seen.now > (seen.ends_at or 0):
                break
        return screen.expect("final view", game, lambda view: view.over)[1]


class QuickMatchBot(QuickMatchPlayer):
    """Bots race each other with no countdown."""

    bot = True
