"""From settings to a listening server: checks, Redis, word lists and workers."""
