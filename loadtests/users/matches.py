"""Matches whose host does not play. One user holds every socket of its match."""

import random
import time
from abc import abstractmethod
from contextlib import closing
from functools import partial

from loadtests.users.boards import Board, Fault, check_beside_hosts
from loadtests.users.player import Player
from loadtests.users.rest import Identity, Rest
from loadtests.users.screens import Screen
from loadtests.users.tables import MatchTable
from wordrace.protocol import View


class _HostedMatch(Player):
    abstract = True
    #: These are small, because one such user is many players.
    weight = 0.25

    @abstractmethod
    def play_rounds(self) -> None: ...

    @abstractmethod
    def take_turn(self, screen: Screen, game: str, board: Board) -> float:
        """Makes one guess, and returns the time when it was sent."""

    def play_game(self) -> None:
        self.members: list[Screen] = []
        self.table = MatchTable()
        self.play_rounds()
        rest = Rest(self.next_host, self.options.patience)
        rest.me = Identity(self.host_screen.player, str(self.host_screen.token))
        with closing(rest), self.step("results download", "REST"):
            self.table.check_download(rest.fetch(f"/v1/matches/{self.match}/results.csv"))
        self.on_stop()

    def open_match(self, host: str, settings: dict[str, object], **fields: object) -> None:
        self.screens.append(self.connect(name=host))
        self.host_screen = self.screens[-1]
        fields["settings"] = {"host_plays": False, "countdown": 0, **settings}
        with self.step("create match"):
            self.match = self.host_screen.command_match("create_match", match=fields).id

    def admit(self, name: str, bot: bool = False) -> Screen:
        screen = self.connect(history=False, name=name, bot=bot)
        self.screens.append(screen)
        with self.step("join match"):
            screen.command_match("join", match=self.match)
        self.members.append(screen)
        return screen

    def begin_round(self, round: int) -> float:
        with self.step("next round") as sent:
            self.host_screen.command_match("next", match=self.match, round=round)
        return sent

    def game_of(self, round: int) -> str:
        with self.checking("round to screen"):
            _, match = self.host_screen.expect_match("round", lambda match: match.round == round)
        return match.game or ""

    def play_round(self, round: int, seated: list[Screen], since: float) -> tuple[View, float]:
        """Returns the host's final view, and the time when the last guess was sent."""
        game = self.game_of(round)
        played = self.together(partial(self._play_board, game, since), seated)
        ended = max(sent for _, sent in played)
        boards = [board for board, _ in played]
        final = self.check_final(self.host_screen, game, boards, ended)
        for screen in self.screens:
            if screen is not self.host_screen:
                own = [board for board in boards if board.player == screen.player]
                view = self.check_final(screen, game, own, ended)
                with self.checking("final view"):
                    check_beside_hosts(view, final)
        self.table.count(round, final)
        for screen in self.screens:
            self._check_table(screen, round, ended)
            screen.discard(game)
        return final, ended

    def _play_board(self, game: str, since: float, screen: Screen) -> tuple[Board, float]:
        with self.checking("round to screen"):
            at, _ = screen.expect("round", game, lambda view: view.status == "playing")
        self.report("round to screen", at - since)
        board = self.new_board(screen.player)
        while board.open:
            sent = self.take_turn(screen, game, board)
        return board, sent

    def _check_table(self, screen: Screen, round: int, ended: float) -> None:
        with self.checking("guess to table"):
            at, match = screen.expect_match(
                "table", lambda match: match.round - (match.status == "playing") == round
            )
            self.table.check(match, [member.player for member in self.members])
        self.report("guess to table", at - ended)


class Classroom(_HostedMatch):
    """A teacher with their own words, a projector, and pupils, of whom one is late."""

    def play_rounds(self) -> None:
        words = random.sample(self.answers(), self.options.class_rounds)
        self.open_match("Teacher", {}, words=words)
        self.screens.append(self.connect())
        self._projector = self.screens[-1]
        with self.step("watch"):
            self._projector.command_match("watch", match=self.match)
        self.together(self._come_in, range(1, self.options.pupils))
        for round, word in enumerate(words, 1):
            self.think()
            seated, since = list(self.members), self.begin_round(round)
            if round == 1:
                self._come_late()
            final, _ = self.play_round(round, seated, since)
            with self.checking("final view"):
                if final.answer != word:
                    raise Fault("a round did not have the teacher's word")

    def take_turn(self, screen: Screen, game: str, board: Board) -> float:
        self.think()
        sent = self.guess(screen, game, board)
        for name, watcher, check in (
            ("guess to teacher", self.host_screen, board.check_overseen),
            ("guess to projector", self._projector, board.check_progress),
        ):
            with self.checking(name):
                at, view = watcher.expect("push", game, board.is_current, sent)
                check(view)
            self.report(name, at - sent)
        return sent

    def _come_in(self, number: int) -> None:
        time.sleep(random.uniform(0, self.options.think))
        self.admit(f"Pupil {number}")

    def _come_late(self) -> None:
        game, screen = self.game_of(1), self.admit("Latecomer")
        with self.checking("join match"):
            if screen.expect("round for the latecomer", game, lambda _: True)[1].you:
                raise Fault("a latecomer was seated in a round that had begun")


class BotTournament(_HostedMatch):
    """Bots that never pause, in rounds that follow each other by themselves."""

    def play_rounds(self) -> None:
        rounds = self.options.bot_rounds
        settings = {"clock": 30, "win": "fewest_tied", "rivals": "count"}
        self.open_match("Organiser", settings, rounds=rounds, advance=0)
        self.together(lambda n: self.admit(f"Bot {n + 1}", bot=True), range(self.options.bots))
        since = self.begin_round(1)
        for round in range(1, rounds + 1):
            _, since = self.play_round(round, self.members, since)

    def take_turn(self, screen: Screen, game: str, board: Board) -> float:
        sent = self.guess(screen, game, board, "bot's guess to reply")
        with self.checking("bot's guess to reply"):
            _, view = screen.expect("round", game, lambda view: view.status == "playing")
            if any(row.word or row.marks for rival in view.rivals for row in rival.rows):
                raise Fault("leak: a bot was shown more of a rival's board than its count")
        return sent
