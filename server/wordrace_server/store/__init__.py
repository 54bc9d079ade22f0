"""How state reaches Redis and comes back. Nothing here knows a rule of the game."""
