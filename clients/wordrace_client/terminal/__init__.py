"""The terminal client: a full-screen mode and a line mode. Nothing here is public."""
