"""What `.ci/run --long` does in full, and every other run in part."""

import os

import pytest

LONG = os.environ.get("WORDRACE_FAULTS") == "long"


def long_only(*values):
    """A case of a parametrized test that only the long run has."""
    return pytest.param(*values, marks=pytest.mark.long)


def examples(usual, long):
    return long if LONG else usual
