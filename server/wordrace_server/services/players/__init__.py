"""Who players are, and what they have played."""
