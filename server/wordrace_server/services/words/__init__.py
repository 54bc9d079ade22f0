"""The word lists that this server offers, and where they come from."""
