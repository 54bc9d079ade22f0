"""A bot that remembers the letters it has tried, and spends two guesses on new ones.

wordrace bench examples/stateful_bot.py
"""

from collections import Counter

from wordrace_client.bots import Turn


class Explorer:
    """Each game gets an instance of its own."""

    def __init__(self) -> None:
        self.tried: set[str] = set()

    def guess(self, turn: Turn) -> str:
        if turn.rows:
            self.tried.update(turn.rows[-1].word)
        common = Counter(letter for word in turn.candidates for letter in set(word))
        exploring = len(turn.rows) < 2 and len(turn.candidates) > 2 and turn.guesses_left > 1
        words = turn.legal_guesses if exploring else turn.candidates
        return max(words, key=lambda word: sum(common[new] for new in set(word) - self.tried))
