"""The rules, protocol, word lists and solver of Wordrace. No network, no Redis, no clock."""
