"""A program that never outlives the server, even one that is killed."""

import os

# The watcher gives up its output, so that a reader of the program's sees the program end.
_SCRIPT = 'exec 3<&0; (read _ <&3; kill -s TERM -- -$$) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'


def tethered(*command: str) -> list[str]:
    """Start this in a new session, which gets SIGTERM when its input closes. Not on Windows."""
    return ["sh", "-c", _SCRIPT, "sh", *command] if os.name == "posix" else [*command]
