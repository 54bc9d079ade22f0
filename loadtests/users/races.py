"""Duels over WebSocket.

One user holds every socket of its race. So a guess and its arrival on another screen are timed on
one clock, however users are spread over workers.
"""

from loadtests.users.boards import Board, Fault
from loadtests.users.player import Player
from loadtests.users.screens import Screen


class Racers(Player):
    """Two friends on different nodes."""

    weight = 8

    def spectators(self) -> int:
        return 0

    def interlude(self, game: str, boards: list[Board]) -> None:
        """Called once in each game, after its first guess."""

    def play_game(self) -> None:
        while len(self.screens) < 2:
            self.screens.append(self.connect(name="Racer"))
        while len(self.screens) < 2 + self.spectators():
            self.screens.append(self.connect())
        boards = [self.new_board(screen.player) for screen in self.screens[:2]]
        game = self._begin()
        while any(board.open for board in boards):
            for seat, board in enumerate(boards):
                if board.open:
                    self.think(0.5)
                    sent = self.guess(self.screens[seat], game, board)
                    if not any(each.open for each in boards):
                        for screen in self.screens:
                            self.check_final(screen, game, boards, sent)
                    self._follow(self.screens[1 - seat], "guess to rival", game, board, sent)
                    for screen in self.screens[2:]:
                        self._follow(screen, "guess to spectator", game, board, sent)
                    if not boards[1].words:
                        self.interlude(game, boards)
        with self.checking("unwatch"):
            for screen in self.screens:
                screen.forget(game)

    def _begin(self) -> str:
        host, guest, *audience = self.screens
        with self.step("create"):
            game = host.play("create", settings={"mode": "race", "countdown": 0}).id
        with self.step("join"):
            guest.play("join", game=game)
        for screen in audience:
            with self.step("watch"):
                screen.play("watch", game=game)
        with self.step("ready to start"):
            host.play("ready", game=game)
            guest.play("ready", game=game)
            for screen in (host, guest):
                screen.expect("start", game, lambda view: view.status == "playing")
        return game

    def _follow(self, screen: Screen, name: str, game: str, board: Board, sent: float) -> None:
        with self.checking(name):
            at, view = screen.expect(
                "push",
                game,
                lambda v: v.starts_at is not None and len(board.seat(v).rows) == len(board.words),
            )
            board.check_shown(view)
        self.report(name, at - sent)


class Spectators(Racers):
    """A duel and its audience, who never sign in."""

    weight = 1

    def spectators(self) -> int:
        return int(self.options.audience)


class ReconnectStorm(Racers):
    """In mid-game, all these racers lose their sockets at once and come back on another node."""

    weight = 4

    def interlude(self, game: str, boards: list[Board]) -> None:
        self.wait_for_everybody(self.options.storm_every)
        for screen in self.screens:
            screen.drop()
        self.next_host()
        for seat, lost in enumerate(self.screens):
            with self.step("reconnect to view"):
                screen = self.screens[seat] = self.connect(token=lost.token)
                if game not in screen.unfinished:
                    raise Fault("the welcome does not list the game")
                view = screen.play("watch", game=game)
                for board in boards:
                    board.check_shown(view)
        with self.step("repeated guess"):
            word = boards[0].words[0]
            boards[0].check_shown(self.screens[0].play("guess", game=game, word=word, row=1))
