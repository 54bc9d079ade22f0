"""A guess for when any letters are allowed and the hidden word is on no list."""

from collections import Counter
from collections.abc import Sequence

from wordrace.rules import score, tiles
from wordrace.rules.marks import ABSENT, RIGHT
from wordrace.solver.position import Position


def invent(position: Position) -> str | None:
    """Letters that agree with every row, and so are legal in every difficulty."""
    alphabet, length = position.lexicon.dictionary.alphabet, position.lexicon.length
    possible = [set(alphabet) for _ in range(length)]
    needed: Counter[str] = Counter()
    counted, tried = set(), set()
    for word, marks in position.rows:
        marked = list(zip(tiles(word), marks, strict=True))
        needed |= Counter(tile for tile, mark in marked if mark != ABSENT)
        counted |= {tile for tile, mark in marked if mark == ABSENT}
        tried |= set(tiles(word))
        for letters, (tile, mark) in zip(possible, marked, strict=True):
            letters &= {tile} if mark == RIGHT else letters - {tile}
    spare = set(alphabet) - counted
    slots = [{tile} for tile in needed.elements()] + [spare] * (length - needed.total())
    places = _match(slots, possible)
    if places is None:
        return None
    word = ""
    for place in range(length):
        # An untried letter teaches the most.
        letter = min(slots[places[place]] & possible[place], key=lambda it: (it in tried, it))
        tried.add(letter)
        word += letter
    return word if all(score(row, word) == marks for row, marks in position.rows) else None


def _match(slots: Sequence[set[str]], places: Sequence[set[str]]) -> dict[int, int] | None:
    """Give each place a slot with which it shares a letter, by augmenting paths."""
    slot_at: dict[int, int] = {}

    def seat(slot: int, seen: set[int]) -> bool:
        for place, letters in enumerate(places):
            if place not in seen and letters & slots[slot]:
                seen.add(place)
                if place not in slot_at or seat(slot_at[place], seen):
                    slot_at[place] = slot
                    return True
        return False

    return slot_at if all(seat(slot, set()) for slot in range(len(slots))) else None
