"""Work for the solver: reviews, and the moves of house bots."""
