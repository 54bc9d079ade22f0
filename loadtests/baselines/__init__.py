"""What Wordrace is compared with."""
