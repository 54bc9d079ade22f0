"""The results of a match or a challenge, for people and for programs."""
