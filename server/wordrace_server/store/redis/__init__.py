"""Talking to Redis: one link to each process, finding the right one, and pub/sub."""
