"""What the runner says about its games."""

from collections import Counter

from wordrace.protocol import PlayerView, View
from wordrace.rules.languages import shown_in
from wordrace.words import Dictionary

_RIVALS_NAMED = 3


class Tally:
    def __init__(self) -> None:
        self.games = 0
        self.refused = 0
        self.forfeits = 0
        self._solved = self._guesses = 0
        self._races: Counter[str] = Counter()

    def add(self, view: View, refused: int = 0, dictionary: Dictionary | None = None) -> str:
        """Count a finished game, and describe it in a line."""
        me = view.me
        assert me and view.outcome and view.outcome.you
        self.games += 1
        self.refused += refused
        if me.status == "solved":
            self._solved += 1
            self._guesses += len(me.rows)
        answer = shown_in(view.settings.language).upper(view.answer_spelling or view.answer or "?")
        line = f"{view.id}  {answer}  {_board(me)}"
        if me.rows:
            words = (row.word or "?" for row in me.rows)
            line += f": {' '.join(map(dictionary.spelt, words) if dictionary else words)}"
        if refused:
            line += f", {_refusals(refused)}"
        if not view.rivals:
            return line
        result = view.outcome.you
        self._races[result] += 1
        best = sorted(view.rivals, key=lambda rival: rival.place or 0)[:_RIVALS_NAMED]
        rivals = ", ".join(f"{rival.name} {_board(rival)}" for rival in best)
        if more := len(view.rivals) - len(best):
            rivals += f", {more} more"
        why = _why_lost(view, me, best[0]) if result == "lost" else ""
        return f"{line}. {result.capitalize()} ({rivals}){why}"

    def __str__(self) -> str:
        line = f"{self.games:,} game{'s' * (self.games != 1)}: {self._solved:,} solved"
        if self._solved:
            line += f", in {self._guesses / self._solved:.2f} guesses on average"
        if self._races:
            line += "; " + ", ".join(f"{self._races[r]:,} {r}" for r in ("won", "drawn", "lost"))
        if self.forfeits:
            line += f"; {self.forfeits:,} forfeited"
        if self.refused:
            line += f"; {_refusals(self.refused)}"
        return line + "."


def standing(view: View) -> str:
    """While others still play, so it holds no letters."""
    assert view.me
    return f"{_board(view.me)}, and waiting for the others"


def _why_lost(view: View, me: PlayerView, winner: PlayerView) -> str:
    """Where the numbers of guesses do not show it."""
    if not me.status == winner.status == "solved" or len(me.rows) > len(winner.rows):
        return ""
    rule = "the first to solve wins" if view.settings.win == "first" else "time breaks a tie"
    return f", because {rule} and {winner.name} was faster"


def _refusals(count: int) -> str:
    return f"{count:,} word{'s' * (count != 1)} refused"


def _board(player: PlayerView) -> str:
    return f"solved in {len(player.rows)}" if player.status == "solved" else player.status
