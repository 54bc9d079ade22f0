"""How the commands print a report: for a person, or as JSON."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import RenderableType

#: A shorter wait needs no explanation.
_NOTICED_SECONDS = 0.5

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
top_option = click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="With --text: this many rows. By default, as many as fit one message of Discord's.",
)
text_option = click.option("--text", "as_text", is_flag=True, help="Print it as text for a chat.")


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """If this takes a noticeable time, a terminal shows what is being done, and for how long.

    The cursor stays at the start of that line, so that a longer notice takes its place.
    """
    began, done, stream = time.monotonic(), threading.Event(), sys.stderr

    def draw(text: str) -> None:
        with suppress(OSError, ValueError):
            stream.write(f"{text}\r")
            stream.flush()

    def count() -> None:
        line = ""
        while not done.wait(_NOTICED_SECONDS):
            seconds = int(time.monotonic() - began)
            draw(line := f"{doing}... {seconds} s" if seconds else f"{doing}...")
        if line:
            draw(" " * len(line))

    if not (stream and stream.isatty()) or os.environ.get("TERM") == "dumb":
        yield
        return
    (thread := threading.Thread(target=count, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def show(*parts: "RenderableType") -> None:
    from rich.console import Console

    from wordrace.text import for_console

    console = Console(highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    lines = (line.rstrip() for line in captured.get().splitlines())
    click.echo(for_console("\n".join(lines), sys.stdout.encoding), color=console.is_terminal)


def tell(text: str) -> None:
    """One line of standard output, which may hold a server's text."""
    from wordrace.text import for_console, printable

    click.echo(for_console(printable(text), sys.stdout.encoding))


def tell_lines(text: str) -> None:
    for line in text.split("\n"):
        tell(line)


def show_json(value: object) -> None:
    """ASCII only, so that no name can steer a terminal or fail to encode."""
    import json

    import msgspec

    escaped = cache(lambda text: json.dumps(text)[1:-1])
    text = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    click.echo(re.sub(r"[^ -~]+", lambda found: escaped(found[0]), text))


def show_either(as_json: bool, value: object, report: "RenderableType") -> None:
    if as_json:
        show_json(value)
    else:
        show(report)


def confirm(question: str, yes: bool) -> None:
    """Goes on only after a yes. In a script, where nobody answers, it names the option."""
    from wordrace.text import printable

    try:
        agreed = yes or click.confirm(printable(question), err=True)
    except click.Abort:
        click.echo(err=True)
        raise click.ClickException("Nothing was changed. To go ahead, pass --yes.") from None
    if not agreed:
        raise click.ClickException("Nothing was changed.")
