"""Keeping other people's text from steering a terminal or reordering a line."""

import regex

CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")


def printable(text: str) -> str:
    """Text from elsewhere, with whatever could steer a terminal or reorder a line replaced."""
    return CONTROL.sub("\ufffd", text)
