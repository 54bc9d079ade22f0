"""The Wordrace server. `wordrace serve` and its settings are public; these modules are not."""
