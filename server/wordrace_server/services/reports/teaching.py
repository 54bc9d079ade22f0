"""Which words were hard, for whom, and how they were misspelt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

from wordrace.protocol import MatchResults, Misspelling, Report, ReportedPupil, ReportedWord
from wordrace.rules.decency import is_obscene
from wordrace.rules.match.state import Placing, Played

SPELLINGS_LISTED = 5
#: A guess is an attempt at a word if this share of their letters is the same, and in order.
_ALIKE = 0.66


def report_of(table: MatchResults, rounds: Iterable[Played]) -> Report:
    """It may be shown to the class, so it lists no obscene spelling, and not who wrote what."""
    people = {row.id: row.name for row in table.standings if not (row.bot or row.kicked)}
    marks: dict[str, list[int | None]] = {id: [] for id in people}
    # What somebody has also tried for a word that it is nothing like is their way of finding
    # letters, even in a round whose word it happens to resemble.
    openers: defaultdict[str, set[str]] = defaultdict(set)
    words, attempts, language = [], [], None
    for number, played in enumerate(rounds, 1):
        word, language = played.word, played.language
        boards = [board for board in played.placings if board.id in people and took_part(board)]
        solved_in = {board.id: board.guesses * (board.status == "solved") for board in boards}
        for id, row in marks.items():
            row.append(solved_in.get(id))
        wrong = {guess for board in boards for guess in board.wrong}
        close = {*close_to(word.tiles, wrong)}
        for board in boards:
            openers[board.id].update(guess for guess in board.wrong if guess not in close)
        attempts.append([(b.id, guess) for b in boards for guess in close.intersection(b.wrong)])
        missed = [*solved_in.values()].count(0)
        words.append((number, word.tiles, word.spelt, word.clue, len(boards), missed))

    def spellings(made: list[tuple[str, str]]) -> list[Misspelling]:
        counts = Counter(guess for id, guess in made if guess not in openers[id])
        commonest = sorted(counts, key=lambda guess: (-counts[guess], guess))
        listed = islice(filterfalse(is_obscene, commonest), SPELLINGS_LISTED)
        return [Misspelling(guess, counts[guess]) for guess in listed]

    reported = [ReportedWord(*w, spellings(made)) for w, made in zip(words, attempts, strict=True)]
    reported.sort(key=lambda word: (-word.missed, word.tried if word.missed else -word.tried))
    pupils = [
        ReportedPupil(id, people[id], len(row) - row.count(None), sum(map(bool, row)), row)
        for id, row in marks.items()
    ]
    return Report(table.id, table.title, table.date, language, reported, pupils)


def close_to(word: str, guesses: Iterable[str]) -> Iterator[str]:
    """By their longest common subsequence, which `difflib` would take ten times as long to judge.

    The usual table for it has rows that rise by at most 1 at each letter of the word. So a row is
    kept as an integer, whose bit for a letter is 0 where it rises.
    """
    places: defaultdict[str, int] = defaultdict(int)
    for at, letter in enumerate(word):
        places[letter] |= 1 << at
    flat = (1 << len(word)) - 1
    for guess in guesses:
        row = flat
        for letter in guess:
            same = row & places[letter]
            row = (row + same) | (row - same)
        if 2 * (~row & flat).bit_count() >= _ALIKE * (len(word) + len(guess)):
            yield guess


def took_part(board: Placing) -> bool:
    """A board that ran out untouched says nothing about its word: its pupil may have been away."""
    return bool(board.guesses or board.wrong) or board.status == "resigned"
