"""A bot with a plan: while many words fit, it works through three that share no letter.

Try it with: wordrace bench examples/stateful_bot.py
"""

from wordrace_client.bots import Turn


class Planner:
    """Each game gets an instance of its own."""

    def __init__(self) -> None:
        self.plan = ["crane", "sloth", "dumpy"]

    def guess(self, turn: Turn) -> str:
        while self.plan and len(turn.candidates) > 3 and turn.guesses_left > 1:
            word = self.plan.pop(0)
            # Hard mode, or another dictionary, may rule it out.
            if word in turn.legal_guesses:
                return word
        return max(turn.candidates, key=lambda word: len(set(word)))
