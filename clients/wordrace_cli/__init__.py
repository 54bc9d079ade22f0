"""The `wordrace` command. Its flags are public; its modules are internal."""
