"""Bots offline, on many answers: a benchmark of one, or a contest of several."""
