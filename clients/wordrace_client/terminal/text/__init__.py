"""Sentences and reports, made from views alone."""
