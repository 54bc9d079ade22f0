"""Finding the outside programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.long_run import LONG

REPOSITORY = Path(__file__).parents[2]


def need(*names):
    """The path of the first of `names` on PATH. With none, skip the test, or fail it in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    lacking(f"{names[0]} is not on PATH")


def need_uv():
    """Where there is none on PATH, the Makefile has installed one."""
    return need("uv", str(REPOSITORY / ".tools/uv/bin/uv"))


def need_chromium():
    """The headless shell is the same engine without the window around it, so a tab costs less."""
    whole = "chromium", "chromium-browser", "google-chrome", "chrome"
    return need(*whole) if LONG else need("chromium-headless-shell", *whole)


def lacking(reason):
    """Skip the test, or fail it in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
