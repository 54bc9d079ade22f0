"""One module or folder per command. Each imports heavy parts late, to keep `--help` quick."""
