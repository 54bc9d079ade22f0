"""The Wordrace SDK."""
