"""Which words of a list a board leaves open, in microseconds and without NumPy."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress

from wordrace.rules import tiles
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT

#: Each guess with its marks.
Rows = Sequence[tuple[str, str]]

_FLAGS = bytes.maketrans(b"01", b"\0\1")


def check_row(word: str, marks: str, length: int) -> None:
    if not len(tiles(word)) == len(marks) == length or marks.strip(RIGHT + ELSEWHERE + ABSENT):
        wanted = f"{length} tiles, each marked G, Y or B"
        raise ValueError(f"The row {word!r} {marks!r} must have {wanted}")


class Sieve:
    """A set of words is a number with a bit for each, the highest for the first word."""

    def __init__(self, words: Sequence[str], length: int) -> None:
        self._words = words
        self._length = length
        self._all = (1 << len(words)) - 1
        self._symbols: dict[str, str] = {}
        """A character for each tile, if some tiles have several."""
        self._at = cache(self._with_tile_at)
        self._copies = cache(self._with_copies)
        # An entry is as long as the list, so long lists keep fewer.
        recent = lru_cache(min(4096, max(16, 8_000_000 // max(1, len(words)))))
        self._after = recent(self._left_by)
        self.named = recent(self._named)

    def fitting(self, rows: Rows) -> int:
        """The words for which `rules.score` gives these marks."""
        return self.allowed(rows, "ultra")

    def allowed(self, rows: Rows, difficulty: str) -> int:
        """The words in which `rules.broken_rule` finds no fault."""
        found = self._all
        if difficulty != "normal":
            for word, marks in rows:
                found &= self._after(word, marks, difficulty == "ultra")
        return found

    def flags(self, found: int) -> bytes:
        """A byte for each word: 1 if it is among those `found`, or else 0."""
        return f"{found:0{len(self._words)}b}".encode().translate(_FLAGS)[: len(self._words)]

    def _named(self, found: int) -> tuple[str, ...]:
        if found.bit_count() > 100:
            return tuple(compress(self._words, self.flags(found)))
        words = []
        while found:
            from_end = found.bit_length()
            words.append(self._words[-from_end])
            found ^= 1 << from_end - 1
        return tuple(words)

    def _left_by(self, word: str, marks: str, exact: bool) -> int:
        check_row(word, marks, self._length)
        found, revealed, capped = self._all, Counter[str](), set()
        for place, (tile, mark) in enumerate(zip(tiles(word), marks, strict=True)):
            if mark == RIGHT:
                found &= self._at(place, tile)
            elif exact:
                if mark == ELSEWHERE and tile in capped:
                    return 0  # Yellows are given from left to right.
                found ^= found & self._at(place, tile)
            if mark != ABSENT:
                revealed[tile] += 1
            elif exact:
                capped.add(tile)
        for tile, least in revealed.items():
            found &= self._copies(tile)[least]
        for tile in capped:
            found ^= found & self._copies(tile)[revealed[tile] + 1]
        return found

    def _with_copies(self, tile: str) -> list[int]:
        """For each number, the words with at least that many."""
        at_least = [self._all] + [0] * self._length
        for place in range(self._length):
            for count in range(place, -1, -1):
                at_least[count + 1] |= at_least[count] & self._at(place, tile)
        return at_least

    def _with_tile_at(self, place: int, tile: str) -> int:
        column = self._columns[place]
        symbol = self._symbols.get(tile, "") if self._symbols else tile
        if len(symbol) != 1:
            return 0
        return int("0" + "1".join(["0" * len(gap) for gap in column.split(symbol)]), 2)

    @cached_property
    def _columns(self) -> list[str]:
        """For each place, a character from each word."""
        text = "".join(self._words)
        if len(text) != len(self._words) * self._length:
            spelt = [tile for word in self._words for tile in tiles(word)]
            self._symbols = {tile: chr(number) for number, tile in enumerate(sorted(set(spelt)))}
            text = "".join(map(self._symbols.__getitem__, spelt))
        return [text[place :: self._length] for place in range(self._length)]
