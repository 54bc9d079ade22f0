"""From an `--exec` command to the words to run, and the folder to run them in."""

# ruff: noqa: PTH110, PTH112, PTH118, PTH120 (pathlib raises for a long word, and rewrites `./a/`)

import os
import shlex
import sys
from pathlib import Path

_FOLDERS_OF_TOOLS = ("bin", ".bin", "Scripts")


def placed(command: str) -> tuple[list[str], Path | None]:
    """The folder is the bot's own, or None for the current one. Paths keep their meaning."""
    words = shlex.split(command, posix=sys.platform != "win32")
    if sys.platform == "win32":
        words = [word.strip('"') for word in words]
    own = _own_word(words)
    if own is None or not os.path.exists(words[own]):
        return words, None
    path = Path(words[own]).resolve()
    folder = path if path.is_dir() else path.parent
    if folder == Path.cwd():
        return words, None
    # Before the bot, a bare word is a tool or its `run`, even if a file has that name too.
    return [
        _anchored(word) if place >= own or os.path.dirname(word) else word
        for place, word in enumerate(words)
    ], folder


def _own_word(words: list[str]) -> int | None:
    """The place of what may name the bot's file: the program, or a tool's first operand.

    No later word counts, since that of `ssh host node bots/a.js` is a path on another computer.
    """
    if not words:
        return None
    program = Path(words[0])
    is_tool = program.parent.name in _FOLDERS_OF_TOOLS or program.name.startswith("python")
    if os.path.dirname(words[0]) and not is_tool:
        return 0
    for place, word in enumerate(words[1:], 1):
        if word == "-m":  # Python looks for a module in the current folder.
            break
        if word != "run" and not word.startswith("-"):
            return place
    return None


def _anchored(word: str) -> str:
    """`word`, with any path in it made absolute: `a/b`, `--log=a/b` or `a.jar:b.jar`."""
    if word.startswith("-"):
        option, equals, value = word.partition("=")
        return option + equals + _anchored(value)
    paths = word.split(os.pathsep)
    if all(os.path.exists(path) or os.path.isdir(os.path.dirname(path)) for path in paths):
        return os.pathsep.join(os.path.join(Path.cwd(), path) for path in paths)
    return word
