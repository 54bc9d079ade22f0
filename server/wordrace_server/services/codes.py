"""Ids and secrets: unguessable, and easy to read aloud."""

import hashlib
import re
import secrets

from wordrace.rules import Secret
from wordrace.rules.spelling import Word
from wordrace.words import Dictionary
from wordrace_server.store.keys import PARTITIONS, partition

# No 0, O, 1, I or L.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_SHAPE = re.compile(f"[{_ALPHABET}]+")
INVITATION_LENGTH = 8
#: A random byte gives a letter. The last few would make some letters likelier, and are dropped.
_LETTER_OF = (_ALPHABET * 9)[:256].encode()
_UNEVEN = bytes(range(256 - 256 % len(_ALPHABET), 256))


def new_code(length: int = INVITATION_LENGTH) -> str:
    code = ""
    while len(code) < length:
        code += secrets.token_bytes(length + 8).translate(_LETTER_OF, _UNEVEN).decode()
    return code[:length]


def code_beside(other: str, length: int = INVITATION_LENGTH) -> str:
    """A new code in the partition of `other`, so that one commit can write both records."""
    wanted = partition(other)
    while True:
        letters = new_code(2 * PARTITIONS * length)
        for at in range(0, len(letters), length):
            if partition(code := letters[at : at + length]) == wanted:
                return code


def code_from(secret: str, length: int) -> str:
    """The code that a secret of 64 hexadecimal digits stands for."""
    number, base = int(secret, 16), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def read_code(text: str, length: int = INVITATION_LENGTH) -> str | None:
    """A code as typed, in any case and with any dashes, or None. Only this may enter a key."""
    code = text.upper().replace("-", "").replace(" ", "")
    return code if len(code) == length and _SHAPE.fullmatch(code) else None


def in_groups(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))


def digest(secret: str) -> str:
    """What is stored of a token or a code. They are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def new_secret(word: Word, chosen: bool = False) -> Secret:
    return Secret(word, secrets.token_hex(16), chosen)


def draw_secret(dictionary: Dictionary, avoid: str | None = None) -> Secret:
    answer = secrets.choice(dictionary.answers)
    while answer == avoid and len(dictionary.answers) > 1:
        answer = secrets.choice(dictionary.answers)
    return new_secret(dictionary.revealed(Word(answer)))
