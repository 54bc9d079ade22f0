"""The failures that a player is told of, and that end nothing."""

from wordrace.rules import printable
from wordrace_client import ClientError, Refusal

FAILURES = (Refusal, ClientError)


def explain(failure: Exception) -> str:
    return printable(str(failure))
