"""Text for Slack, Discord and Teams, which fits one message and in which a name stays a name.

The browser's `text/chat.js` does the same.
"""

from collections.abc import Sequence

import regex

from wordrace.text import fenced, printable

#: Discord takes 2,000. This leaves room for the line end that a pipe adds.
MAX_MESSAGE = 1_990

_SIGNS = regex.compile(
    r"""
      [@#<>*~`|\[\]\\]                      # a mention, a channel, a tag, emphasis or a link
    | (?<![a-zA-Z0-9])_ | _(?![a-zA-Z0-9])  # emphasis, which an underscore in a word is not
    | [:.。．｡](?=[^ ]) | /(?=/)            # an emoji or an address
    | &(?=[a-zA-Z0-9]+;)                    # an entity, which would stand for any of these
    | ^[-+](?![^ ]) | (?<=^[0-9]+)[.)]      # a list, if the name begins a line
    """,
    regex.VERBOSE,
)
#: A full-width dot still separates the parts of a domain, and this one does not.
_DOTS = dict.fromkeys(".。．｡", "\N{ONE DOT LEADER}")
_TO_FULL_WIDTH = ord("＠") - ord("@")


def chat_text(text: str) -> str:
    """One line of text that makes no mention, link, emoji or formatting in a chat.

    Chats share no way of escaping, so each sign that they act on becomes one that looks like it.
    """
    return fenced(_SIGNS.sub(_twin, printable(text)))


def _twin(sign: regex.Match[str]) -> str:
    return _DOTS.get(sign[0]) or chr(ord(sign[0]) + _TO_FULL_WIDTH)


def chat_length(text: str) -> int:
    """In UTF-16 units, the strictest way to count: most emoji are two, and a family is eleven."""
    return len(text.encode("utf-16-le")) // 2


def chat_message(
    before: Sequence[str], rows: Sequence[str], after: Sequence[str] = (), top: int | None = None
) -> str:
    """The `top` rows between other lines, or as many as fit, and how many were left out."""

    def message(shown: int) -> str:
        more = [f"and {len(rows) - shown} more"] * (shown < len(rows))
        return "\n".join([*before, *rows[:shown], *more, *after]).strip("\n")

    if top is not None:
        return message(top)
    if chat_length(whole := message(len(rows))) <= MAX_MESSAGE:
        return whole
    return message(fitting([f"{row}\n" for row in rows], MAX_MESSAGE - chat_length(message(0))))


def fitting(texts: Sequence[str], room: int) -> int:
    """How many of the first texts there is room for."""
    for count, text in enumerate(texts):
        if (room := room - chat_length(text)) < 0:
            return count
    return len(texts)
