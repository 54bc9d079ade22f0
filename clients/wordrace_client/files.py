"""Writing a file so that no reader ever sees half of it."""

import os
import tempfile
from pathlib import Path


def write_privately(path: Path, content: bytes) -> None:
    """Replace the file at one stroke, with one that only its owner can read."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
