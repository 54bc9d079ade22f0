"""Making games, and carrying out their commands."""
