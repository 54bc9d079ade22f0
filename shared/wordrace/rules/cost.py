"""What a game costs an agent, in the score of `wordrace bench` and in Gymnasium's rewards."""

LOSS_PENALTY = 2
"""What a loss costs beyond its guesses, so that it is worse than any win."""


def cost_of_loss(max_guesses: int) -> int:
    return max_guesses + LOSS_PENALTY
