"""Quick match: finding a rival."""
