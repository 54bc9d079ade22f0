"""Dictionaries, the list reader and the shipped lists."""

from wordrace.words.alphabets import keyboard_rows
from wordrace.words.catalogue import SHIPPED, shipped
from wordrace.words.dictionary import Dictionary, build_dictionaries, by_length
from wordrace.words.reader import read_words
from wordrace.words.wordlist import LENGTHS, ChoiceNeeded, ColumnNeeded, WordList, WordListError

__all__ = [
    "LENGTHS",
    "SHIPPED",
    "ChoiceNeeded",
    "ColumnNeeded",
    "Dictionary",
    "WordList",
    "WordListError",
    "build_dictionaries",
    "by_length",
    "keyboard_rows",
    "read_words",
    "shipped",
]
