"""The server on this computer's data directory, started on demand for the client commands."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from wordrace_client.local import home
from wordrace_server.local_redis.data_dir import DataDir
from wordrace_server.process.addresses import lan_url

if TYPE_CHECKING:
    from wordrace_server.node import Node

_START_SECONDS = 60
#: With fewer words than this to guess from, a list's own words would hardly make a game.
_SHORT_LIST = 500
# Windows has no sessions. In the client's console, the server would get its Ctrl-C and end with it.
_OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_STARTING = threading.Lock()


def _folder() -> DataDir:
    return DataDir(Path(os.environ.get("WORDRACE_DATA_DIR") or home.data_dir()))


def local_url() -> str | None:
    running = _folder().running()
    return running.url if running else None


def is_local(url: str) -> bool:
    """Whether `url` is the running local server, by any of its addresses."""
    if (running := _folder().running()) is None:
        return False
    own, given = urlsplit(running.url), urlsplit(url)
    if url.rstrip("/") in (running.url, running.public_url):
        return True
    if given.scheme != "http" or given.port != own.port or given.path.strip("/"):
        return False
    lan = urlsplit(lan_url(running.host, own.port or 0) or "").hostname
    return given.hostname in (lan, "localhost" if own.hostname == "127.0.0.1" else own.hostname)


def was_local(url: str) -> bool:
    """Whether `url` is of a local server that has since stopped, and would start there again."""
    folder = _folder()
    return not folder.running() and url.rstrip("/") == f"http://127.0.0.1:{_port(folder)}"


def ensure_local_server() -> str:
    """The URL of the running local server, or of a new one that stays while it has clients."""
    # Threads take turns, so that one process starts one server.
    with _STARTING:
        return _ensure(_folder())


def _ensure(folder: DataDir) -> str:
    started: subprocess.Popen[bytes] | None = None
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        if (url := local_url()) and _answers(url):
            (folder.path / "port").write_text(str(urlsplit(url).port))
            return url
        if started and started.poll() is not None:
            lines = (folder.path / "server.log").read_text("utf-8", "replace").strip().splitlines()
            cause = lines[-1].removeprefix("Error: ") if lines else "it stopped at once"
            # Another client was quicker, or the last server is still saving its data.
            if " is in use" not in cause and started.returncode:
                raise click.ClickException(f"Cannot start a local server: {cause}")
            started = None
        if started is None and not url:
            started = _start(folder)
        time.sleep(0.05)
    raise click.ClickException("The local server did not start. Run `wordrace serve` to see why")


def offer_dictionary(
    player: str, source: str, language: str | None = None
) -> tuple[str, list[int]]:
    """Give a player of the local server the lists `ANSWERS[,GUESSES]`. Returns name and lengths."""
    from wordrace_cli.hosting import one_line_errors, with_storage
    from wordrace_server.services.words.sources import load_spec, parse_specs, read_source
    from wordrace_server.starting.preparing import shipped_lender

    answers, _, guesses = source.partition(",")
    stem = re.sub(r"[^a-z0-9]+", "-", Path(answers.partition("?")[0]).stem.lower()).strip("-")
    name = "-".join(filter(None, ["file", language, stem or "words"]))[:32]
    with one_line_errors():
        if len(read_source(answers, language=language).words) < _SHORT_LIST and not guesses:
            source += ",@any"

    async def publish(node: "Node") -> tuple[str, list[int]]:
        (spec,) = parse_specs([f"{name}={source}"], [f"{name}={language}"] if language else [])
        loaded = load_spec(spec, shipped_lender)
        click.echo(loaded.report, err=True)
        lists = loaded.dictionaries
        return await node.dictionaries.publish_for(player, name, lists), list(lists)

    return with_storage({"data_dir": _folder().path}, publish)


def _start(folder: DataDir) -> subprocess.Popen[bytes]:
    # Whatever else is set up for `serve`, this one is private and lives in the data directory.
    names = ("REDIS_URL", "PUBLIC_URL", "WORKERS", "ACCESS_CODE", "SHARE", "IDENTITY_HEADER")
    hidden = {f"WORDRACE_{name}" for name in names}
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    options = ["--exit-when-idle", "--host", "127.0.0.1", "--data-dir", str(folder.path)]
    try:
        folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder.path / "server.log").open("wb") as log:
            return subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "wordrace_cli",
                    "serve",
                    *options,
                    "--port",
                    _port(folder),
                ],
                env=env | {"PYTHONIOENCODING": "utf-8"},  # the log names the data directory
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=_OWN_CONSOLE,
            )
    except OSError as error:
        raise click.ClickException(
            f"Cannot keep data in {folder.path} ({error.strerror}). Set WORDRACE_HOME"
        ) from None


def _port(folder: DataDir) -> str:
    """The last one if it is free, so that old links still work."""
    with suppress(OSError, ValueError, OverflowError):
        port = int((folder.path / "port").read_text())
        socket.create_server(("127.0.0.1", port)).close()
        return str(port)
    return "0"


def _answers(url: str) -> bool:
    """A request also puts off the exit of a server that has been idle."""
    connection = HTTPConnection(urlsplit(url).netloc, timeout=10)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
