"""Matches played straight through the rules, in the order in which the server calls them."""

from msgspec.structs import replace

from tests.support.games import START, AnyWord
from wordrace import rules
from wordrace.protocol.match_viewing import MatchViews, match_table, round_result
from wordrace.rules import Options, Seat, Secret, play
from wordrace.rules.match import again, entry, hosting, rounds, timing
from wordrace.rules.match.scoring import ranked

AWAY = 30_000
WORDS = [a + b + "xyz" for a in "bcdfg" for b in "aeiou"]


class Evening:
    """`a` is the host. Round n has the word `WORDS[n - 1]`."""

    def __init__(self, players="ab", settings=(), **fields):
        options = Options(**{"mode": "race", "seats": 100, "countdown": 0} | dict(settings))
        self.now, self.game, self.played, self.online = START, None, {}, set()
        self.match = hosting.new_match("M", rules.resolve(options), seat("a"), START, **fields)
        for player in players:
            self.join(player)

    def do(self, rule=None, *arguments, **named):
        before, match = self.match, timing.advance(self.match, self.now)
        match = rule(match, *arguments, **named) if rule else match
        match = timing.advance(match, self.now)
        if match.status == "playing":
            if rounds.concerns_round(before, match, self.now):
                self.game = rounds.steer(match, self.game, self.now)
            match, played = rounds.count(match, self.game, self.now)
            if played:
                assert match.round not in self.played
                self.played[match.round] = played
        elif timing.is_due(match, self.now):
            secret = Secret(WORDS[match.round % len(WORDS)], "salt")
            match, game = rounds.begin(match, f"G{match.round + 1}", secret, self.now)
            self.game = game or self.game
        self.match = match
        return match

    def wait(self, ms):
        """Let time pass. Only the match's own timer wakes it."""
        until = self.now + ms
        for _ in range(10_000):
            if (due := timing.due_at(self.match)) is None or due > until:
                self.now = until
                return self.match
            self.now = max(self.now, due)
            self.do()
        raise AssertionError("the timer never comes to rest")

    def join(self, player):
        return self.do(entry.join, seat(player), self.now)

    def next(self):
        return self.do(hosting.next_round, self.match.roster.host, self.match.round + 1, self.now)

    def ready(self, players):
        for player in players:
            self.do(entry.ready, player, self.match.round + 1, self.now)
        return self.match

    def sockets(self, players):
        """From now on, exactly these have a socket."""
        were, self.online = self.online, set(players)
        return self.do(timing.attend, sorted(were), self.online, self.now)

    def lose(self, player):
        """Somebody's socket closes, and they stay without one until they are away."""
        self.sockets(self.online | {player})
        self.sockets(self.online - {player})
        return self.wait(AWAY)

    def play(self, moves):
        """`a3` solves with the third guess, `ax` fails, `a-` resigns, and `a?` guesses wrong."""
        for move in moves.split():
            player, how = move[:-1], move[-1]
            if how == "-":
                self.game = play.resign(self.game, player, self.now)
                continue
            wrong = {"x": self.game.settings.max_guesses, "?": 1}.get(how) or int(how) - 1
            for word in ["wrong"] * wrong + [self.game.secret.answer] * how.isdigit():
                self.game = rules.guess(self.game, player, word, AnyWord(), self.now)
        return self.do()

    def round(self, moves):
        self.next()
        return self.play(moves)

    def view(self, viewer=None):
        return MatchViews(self.match, self.now, self.online).of(viewer)

    def again(self, asker):
        """The next match, as the server makes it for the first who asks."""
        again.check_again(self.match, asker)
        host = self.match.roster.real_host or asker
        before, self.played = self.match, {}
        self.match = again.next_match(before, before.id + "+", asker, host, self.online, self.now)
        self.online = set()
        return self.join(asker)

    @property
    def names(self):
        return [member.name for member in self.match.roster.members]

    @property
    def teams(self):
        return {member.id: member.team for member in self.match.roster.members}

    @property
    def points(self):
        return {member.id: member.points for member in self.match.roster.members}

    @property
    def places(self):
        return {member.id: place for place, member in ranked(self.match)}

    @property
    def out(self):
        return "".join(member.id for member in self.match.roster.members if member.out)

    @property
    def seated(self):
        return "".join(seat.id for seat in self.game.seats)


def match_results(match, played, **table_fields):
    """The whole of what the server sends in parts."""
    table = match_table(match, **table_fields)
    names = {row.id: row.name for row in table.standings}
    return replace(table, rounds=[round_result(*each, names) for each in played.items()])


def seat(player):
    return Seat(player, player.upper())
