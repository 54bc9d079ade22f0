"""The rush for the daily at midnight.

A test cannot move the server's midnight, and a player has one go a day. So each rush is made by
new players, who have formed their league beforehand.
"""

import random
import time
from contextlib import closing
from functools import partial

from loadtests.users.boards import Fault
from loadtests.users.player import Player
from loadtests.users.rest import Identity, Rest
from loadtests.users.tables import Daily, check_leaderboard, check_league
from wordrace.protocol import DailyLeaderboard, LeagueView, View
from wordrace.rules.days import puzzle_date

#: The word of each puzzle, as the first player in this process to finish it was told.
_words: dict[int, str | None] = {}


class DailyRush(Player):
    """A league. At midnight every league's members open the daily, and then read their tables."""

    weight = 1

    def play_game(self) -> None:
        self._members: dict[str, Identity] = {}
        # A result is counted by a job. It is certain to show only once its player has read a table.
        self._counted: dict[str, Daily] = {}
        league = self._form_league()
        self.wait_for_everybody(self.options.midnight_every)
        self.together(partial(self._visit, league), self._members.values())
        self.on_stop()

    def _form_league(self) -> str:
        league = ""
        with closing(Rest(self.next_host, self.options.patience)) as rest:
            for number in range(self.options.league_members):
                with self.step("new player", "REST"):
                    member = rest.sign_up(f"Member {number + 1}")
                self._members[member.id] = member
                if league:
                    with self.step("join league", "REST"):
                        rest.fetch(f"/v1/leagues/{league}/join", {})
                else:
                    with self.step("create league", "REST"):
                        league = rest.ask("/v1/leagues", LeagueView, {"name": "Office"}).id
        return league

    def _visit(self, league: str, member: Identity) -> None:
        time.sleep(random.uniform(0, self.options.think))
        final = self._play_daily(member)
        number, rows = final.settings.number or 0, final.players[0].rows
        with self.checking("final view"):
            if _words.setdefault(number, final.answer) != final.answer:
                raise Fault("two players had different words for one daily")
        daily = Daily(puzzle_date(number), len(rows) if rows[-1].word == final.answer else None)
        self.think(0.5)
        with closing(Rest(self.next_host, self.options.patience)) as rest:
            rest.me, counted = member, self._counted | {member.id: daily}
            with self.step("league table", "REST"):
                table = rest.ask(f"/v1/leagues/{league}", LeagueView)
                check_league(table, self._members, counted)
            self._counted[member.id] = daily
            with self.step("daily leaderboard", "REST"):
                path = f"/v1/leaderboards/daily?number={number}"
                check_leaderboard(rest.ask(path, DailyLeaderboard), daily)

    def _play_daily(self, member: Identity) -> View:
        screen, board = self.connect(token=member.token), self.new_board(member.id)
        self.screens.append(screen)
        with self.step("open daily"):
            game = screen.play("create", settings={"mode": "daily"}).id
        while board.open:
            self.think()
            sent = self.guess(screen, game, board)
        return self.check_final(screen, game, [board], sent)
