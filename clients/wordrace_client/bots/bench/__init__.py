"""A bot offline, on many answers."""
