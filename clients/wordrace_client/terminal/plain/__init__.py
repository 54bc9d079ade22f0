"""The line mode, for screen readers and pipes."""
