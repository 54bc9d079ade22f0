"""Where Redis comes from when the host names none: a data directory."""
