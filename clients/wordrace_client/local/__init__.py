"""What is kept on this computer between runs."""
