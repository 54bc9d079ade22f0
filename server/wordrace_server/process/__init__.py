"""What every part of one process shares: logs, metrics, background tasks and addresses."""
