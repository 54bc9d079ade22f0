"""Dictionaries, the list reader and the shipped lists."""

from wordrace.words.dictionary import Dictionary

__all__ = ["Dictionary"]
