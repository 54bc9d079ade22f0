"""The built-in bots, the assistant and the review. Importing this imports NumPy."""

from wordrace.solver.advice import Advice, Suggestion, advise
from wordrace.solver.choice import NoWordFits, candidates, choose, legal_guesses
from wordrace.solver.review import review_board

__all__ = [
    "Advice",
    "NoWordFits",
    "Suggestion",
    "advise",
    "candidates",
    "choose",
    "legal_guesses",
    "review_board",
]
