"""What the clients were told. The auditor holds the store to it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial


@dataclass
class Journal:
    #: By game and player: each acknowledged guess, as the row in its reply.
    guesses: dict = field(default_factory=partial(defaultdict, list))
    #: By game: everybody whom a view named as the winner.
    winners: dict = field(default_factory=partial(defaultdict, set))
    #: By player: the game that each queueing led to.
    matches: dict = field(default_factory=partial(defaultdict, list))
    #: Each table that a view of a match showed: the match, the rounds in it, and the points.
    tables: set = field(default_factory=set)
    #: Each table of teams that a view showed: the match, the rounds in it, and the points.
    team_tables: set = field(default_factory=set)
    #: By match and player: each team that a view put them in.
    teams: dict = field(default_factory=partial(defaultdict, set))
    #: By match: each match that a view or a reply gave as its next.
    sequels: dict = field(default_factory=partial(defaultdict, set))
    #: By game and player: the last view of a game that they stayed in to its end.
    last_views: dict = field(default_factory=dict)
    #: Games and players whose sockets follow them now.
    following: set = field(default_factory=set)
    #: What no correct server would have made a client go through.
    surprises: list = field(default_factory=list)
    acknowledged: int = 0

    def saw(self, view):
        if view.winner:
            self.winners[view.id].add(view.winner)

    def saw_match(self, view):
        points = frozenset((row.id, row.points) for row in view.standings if row.points)
        rounds = view.round - (view.status == "playing")
        self.tables.add((view.id, rounds, points))
        self.team_tables.add((view.id, rounds, frozenset((t.team, t.points) for t in view.teams)))
        for row in view.standings:
            self.teams[view.id, row.id].add(row.team)
        if view.again:
            self.sequels[view.id].add(view.again)

    @property
    def finished(self):
        return len({game for (game, _), view in self.last_views.items() if view.over})
