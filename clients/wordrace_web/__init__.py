"""The browser client: its source, and in static/ what the server sends. Internal."""
