"""Finding the outside programs that some tests need."""

import os
import shutil

import pytest


def need(*names):
    """The path of the first of `names` on PATH. With none, skip the test, or fail it in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not on PATH"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
