"""The server's REST routes, as methods."""
