"""Dictionaries, the list reader and the shipped lists."""

from wordrace.words.catalogue import SHIPPED, shipped
from wordrace.words.dictionary import Dictionary

__all__ = ["SHIPPED", "Dictionary", "shipped"]
