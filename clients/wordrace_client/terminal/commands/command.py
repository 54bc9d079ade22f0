"""What describes a command."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from wordrace_client.terminal.session import Session


class Key(NamedTuple):
    """On the screen of which phase, by which keys, and under which label in the footer.

    Those of the phase `host` are in the host's menu too.
    """

    phase: str
    keys: str
    label: str


class Choice(NamedTuple):
    """`options` gives a label for each value.

    A pick may be followed by a text, for which `ask` makes the question, or `then` by a second
    pick. Where `warn` names a cost of the pick, the screen asks once more.
    """

    question: str
    options: Callable[[Session], dict[str, str]]
    ask: Callable[[str], str] | None = None
    then: "Choice | None" = None
    warn: Callable[[Session, str], str] | None = None
    most: Callable[[str], int | None] = lambda _: None
    """The room for that text, in characters or else `in_code_points`."""
    in_code_points: bool = False
    fetch: Callable[[Session], Awaitable[dict[str, str]]] | None = None
    """All the options, if the server has to be asked. They begin with the usual ones, in order."""


class Command(NamedTuple):
    """`run` takes the session, the value picked if there is a `choice`, and what followed it."""

    help: str
    key: Key
    is_open: Callable[[Session], object]
    run: Callable[..., Awaitable[Any]]
    choice: Choice | None = None
    confirm: str = ""
    """What the screen asks first. The line mode asks it only where there are `stakes`."""
    decline: str = ""
    """The first answer on the screen, which does nothing, so that a stray Enter is harmless."""
    stakes: Callable[[Session], str] | None = None
    """What would come of it, which that question and the line mode's help both say."""
    page: str = ""
    """The title of the report that `run` gives."""
