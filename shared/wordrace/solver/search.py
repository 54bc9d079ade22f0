"""The expert: a memoised branch-and-bound search for the fewest guesses in total.

The cost of a set of words is the guesses that it takes to find each of them, plus `_LOSS` for each
that is not found in time. The lower bounds are Alex Selby's (github.com/alex1770/wordle): n words
cost at least 2n-1, so a guess that splits them into k groups costs at least 3n-k, less one if it
may be the answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from wordrace.solver.lexicon import Indices, mark_table, obeys, winning_code
from wordrace.solver.position import Position
from wordrace.solver.splits import groups_and_squares, shortlist

Words = tuple[int, ...]

EFFORTS = range(1, 6)

# More than any tree's guesses, so that no saving pays for a lost game.
_LOSS = 1 << 20
_UNBOUNDED = 1 << 60

# Guesses tried per position in each pass, then in the passes that run only while games are lost.
# Hard and ultra must look further down the ranking, which is blind to what stays legal.
# Each step of effort above 1 adds a pass that is twice as wide as the one before it.
_WIDTHS = {"normal": (1, 4, 12), "hard": (1, 4, 24, 250), "ultra": (1, 4, 24, 250)}
_RESCUE_WIDTHS = {"normal": (50, 250), "hard": (1500,), "ultra": (1500,)}
# The guesses kept of a ranking, and the fewest words whose ranking is worth keeping.
_REMEMBERED = 12


class _OutOfWork(Exception):
    pass


def check_effort(effort: int) -> None:
    if not isinstance(effort, int) or effort not in EFFORTS:
        raise ValueError(f"The effort is a whole number from 1 to {EFFORTS[-1]}, not {effort!r}")


def best_guess(position: Position, left: int, quick: bool, effort: int) -> int:
    """The first guess of the cheapest tree found, with `left` guesses to go."""
    candidates, pool = shortlist(position, 12_000_000 if quick else 64_000_000, shown=quick)
    # Work is counted, not timed, so that every machine makes the same choice.
    work = 1_000_000 if quick else max(4_000_000, 30_000 * len(candidates))
    if len(candidates) < len(position.candidates):
        work = 0  # A tree for a sample says little about the whole.
    return int(pool[_Search(position, len(candidates), pool, work * effort**2).run(left, effort)])


class _Search:
    """Words are numbered by their place in the pool, which begins with the candidates."""

    def __init__(self, position: Position, count: int, pool: Indices, work: int) -> None:
        self._letters = position.lexicon.of(pool)
        self._table = mark_table(self._letters[:, :count], self._letters)
        self._won = winning_code(position.lexicon.length)
        self._difficulty = position.difficulty
        self._pool = np.arange(len(pool))
        self._work = work
        """Roughly in microseconds of one core."""
        self._width = 0
        self._plain: dict[Words, int] = {}
        self._rankings: dict[Words, list[tuple[int, int]]] = {}
        """Each wider pass comes to the same sets again."""
        self._known: dict[tuple[Words, int, int], tuple[int, bool]] = {}
        """A cost at this width, and whether it is exact or only a lower bound."""

    def run(self, left: int, effort: int) -> int:
        """Search ever wider, keeping the best so far, until the widths or the work run out."""
        count = len(self._table)
        words, usual = tuple(range(count)), _WIDTHS[self._difficulty]
        usual += tuple(usual[-1] * 2**step for step in range(1, effort))
        widths = usual + tuple(w for w in _RESCUE_WIDTHS[self._difficulty] if w > usual[-1])
        ranked = self._ranked(words, self._pool, left, max(widths))
        best, cost = ranked[0], _UNBOUNDED
        if left <= 2:
            return best[0]
        hopeful = self._ranked(words, self._pool[:count], left, usual[-1])
        with suppress(_OutOfWork):
            for self._width in widths:
                if self._width not in usual and cost < _LOSS:
                    break
                self._known.clear()
                breadth = _breadth(self._width, count)
                tried = [best, *ranked[:breadth], *hopeful[: breadth // 2]]
                for guess, bound in dict.fromkeys(tried):
                    # Of two equal trees, the one whose first guess may win takes more races.
                    limit = cost + (guess < count <= best[0])
                    if bound < limit:
                        found = self._try(guess, words, self._pool, left, limit)
                        if found < limit:
                            best, cost = (guess, bound), found
        return best[0]

    def _cost(self, words: Words, allowed: Callable[[], Indices], left: int, limit: int) -> int:
        """The cost of `words` if it is under `limit`; otherwise a bound of at least `limit`."""
        legal = allowed()
        key = (words, left, 0 if legal is self._pool else hash(legal.tobytes()))
        floor, exact = self._known.get(key, (0, False))
        if exact or floor >= limit:
            return floor
        cost, floor = limit, _UNBOUNDED
        for guess, bound in self._ranked(words, legal, left, _breadth(self._width, len(words))):
            if bound < cost and left > 2:
                bound = self._try(guess, words, legal, left, cost)
            cost, floor = min(cost, bound), min(floor, bound)
        self._known[key] = floor, floor < limit or left == 2
        return floor

    def _try(self, guess: int, words: Words, legal: Indices, left: int, limit: int) -> int:
        """Like `_cost`, with the first guess given."""
        self._spend(8 + len(words) // 4)
        total, undecided = len(words), []
        for code, group in self._split(guess, words):
            floor, exact = self._at_a_glance(group, left - 1)
            total += floor
            if not exact:
                undecided.append((len(group), code, group, floor))
        # Small groups are cheap to settle, and often enough to pass the limit.
        for _, code, group, floor in sorted(undecided):
            if total >= limit:
                break
            allowed = partial(self._allowed, legal, guess, code)
            total += self._cost(group, allowed, left - 1, limit - total + floor) - floor
        return total

    def _split(self, guess: int, words: Words) -> Iterator[tuple[int, Words]]:
        groups = defaultdict(list)
        for word, code in zip(words, self._table[words, guess].tolist(), strict=True):
            groups[code].append(word)
        return ((code, tuple(group)) for code, group in groups.items() if code != self._won)

    def _at_a_glance(self, words: Words, left: int) -> tuple[int, bool]:
        """A bound from guessing only `words`, which are always legal, and whether it is exact."""
        count = len(words)
        if count <= 2:
            return 2 * count - 1, True
        if count > 24:
            return 2 * count - 1, False
        if (groups := self._plain.get(words)) is None:
            self._spend(8 + count * count // 16)
            index = np.array(words)
            groups = max(map(len, map(set, self._table[index, index[:, None]].tolist())))
            self._plain[words] = groups
        if groups == count:
            return 2 * count - 1, True
        return 2 * count, groups == count - 1 and left > 2

    def _allowed(self, legal: Indices, guess: int, code: int) -> Indices:
        if self._difficulty == "normal":
            return legal
        self._spend(20 + len(legal) // 150)
        letters = self._letters if legal is self._pool else self._letters.take(legal, axis=1)
        spelt = self._letters[:, guess].tolist()
        return legal[obeys(letters, spelt, code, self._difficulty == "ultra")]

    def _ranked(self, words: Words, legal: Indices, left: int, most: int) -> list[tuple[int, int]]:
        """The most promising guesses, each with a lower bound, which is exact with two left."""
        count = len(words)
        # Work is charged for a ranking that is remembered too, so that memory changes no choice.
        self._work -= 40 + 3 * count + len(legal) * (40 + count * min(count + 8, 160)) // 12_000
        if legal is not self._pool or left == 2 or most > _REMEMBERED or count < _REMEMBERED:
            return self._rank(words, legal, left, most)
        if words not in self._rankings:
            self._rankings[words] = self._rank(words, legal, left, _REMEMBERED)
        return self._rankings[words][:most]

    def _rank(self, words: Words, legal: Indices, left: int, most: int) -> list[tuple[int, int]]:
        count, index = len(words), np.array(words)
        if legal is self._pool:
            table = self._table if count == len(self._table) else self._table[index]
        else:
            table = self._table[index].take(legal, axis=1)
        groups, squares = groups_and_squares(table)
        may_win = np.zeros(len(legal), np.int64)
        may_win[np.searchsorted(legal, index)] = 1
        if left == 2:
            bounds = 2 * count - may_win + _LOSS * (count - groups)
            return [(int(legal[bounds.argmin()]), int(bounds.min()))]
        bounds = 3 * count - groups - may_win
        # The place in the pool breaks ties, so that no sorting algorithm decides them.
        order = (2 * squares + count * bounds) * len(self._pool) + legal
        top = np.argpartition(order, most)[:most] if len(order) > most else np.arange(len(order))
        top = top[np.argsort(order[top])]
        top = top[(groups[top] > 1) | (may_win[top] > 0)]
        return list(zip(legal[top].tolist(), bounds[top].tolist(), strict=True))

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise _OutOfWork


def _breadth(width: int, count: int) -> int:
    """How many guesses to try for `count` words. Openers differ little, and each costs a tree."""
    if count <= 1000:
        return width
    return min(3 * width, 40) if width < 20 else 16
