"""What a finished game counts for."""
