"""What a host can see of their server, and do to it."""
