"""A bot on a server."""
