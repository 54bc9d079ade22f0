"""The failures that a player is told of, and that end nothing."""

from wordrace.rules import printable
from wordrace_client import ClientError, Refusal

FAILURES = (Refusal, ClientError)


def explain(failure: Exception) -> str:
    return printable(str(failure))


def signed_out(server: str) -> str:
    return (
        "This device was signed out from another one, or your player was deleted. To sign in again,"
        " get a code on the other device (`wordrace me transfer`) or take your recovery code, and"
        f" run `wordrace me sign-in --server {server}`."
    )
