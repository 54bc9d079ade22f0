"""Matches: their commands, their rounds, their words and their results."""
