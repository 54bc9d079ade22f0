"""Pure functions from views to lines of styled text."""
