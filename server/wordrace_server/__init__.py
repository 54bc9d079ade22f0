"""The Wordrace server."""
