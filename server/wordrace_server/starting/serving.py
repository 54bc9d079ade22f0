"""`wordrace serve`: find Redis, listen, and run one node or several."""

import asyncio
import errno
import gc
import multiprocessing
import os
import re
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import uvicorn
from litestar import Litestar
from uvicorn.supervisors import Multiprocess

from wordrace.imports import without
from wordrace.rules.spelling import Word
from wordrace_server.app import create_app
from wordrace_server.local_redis.data_dir import DataDir
from wordrace_server.process.addresses import EVERYWHERE, lan_url, own_url
from wordrace_server.process.logs import configure_logs
from wordrace_server.realtime.protocol import HttpProtocol, SocketProtocol
from wordrace_server.services.codes import digest
from wordrace_server.settings import ServerSettings, StartupError
from wordrace_server.starting.identity_header import IdentityHeader
from wordrace_server.starting.preparing import check, describe_redis, prepare
from wordrace_server.starting.tunnel import find_cloudflared, shared

#: Larger than a message may be, so that most oversized ones get an error, not a closed socket.
_MAX_FRAME_BYTES = 64 * 1024


def serve(settings: ServerSettings, web_root: Path | None, say: Callable[[str], None]) -> None:
    """Run until SIGTERM or SIGINT. Raises `StartupError`."""
    cloudflared = find_cloudflared(settings) if settings.share else None
    check(settings)
    configure_logs(settings)
    _raise_file_limit()
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        _exit_on_signals(hangups := _hangups())
        folder = (
            DataDir(settings.data_dir) if settings.data_dir and not settings.redis_url else None
        )
        if folder and not settings.exit_when_idle:
            folder.wait_for_temporary_server()  # it may hold the port too
        listener = stack.enter_context(_listen(settings.host, settings.port))
        settings = replace(settings, port=listener.getsockname()[1])
        memory = _memory(settings)
        if settings.redis_url:
            storage = f"Redis at {describe_redis(settings.redis_url)}"
            settings = replace(settings, data_dir=None)
        else:
            assert folder
            source = stack.enter_context(folder.open(settings.key_prefix, settings.workers))
            settings, storage = replace(settings, redis_url=source.url), source.description
        daily_order = asyncio.run(prepare(settings, say, memory))
        if cloudflared:
            if hangups and os.isatty(2):
                threading.Thread(target=_stop_with_terminal, daemon=True).start()
            say("Asking Cloudflare for a public address...")
            settings = stack.enter_context(shared(cloudflared, settings, listener.getsockname()[0]))
        config = _config(settings, partial(_worker_app, settings, web_root, daily_order))
        listener.listen(config.backlog)
        if folder:
            folder.announce(own_url(settings.host, settings.port), settings)
        say(_banner(settings, storage))
        if settings.workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            metrics = stack.enter_context(tempfile.TemporaryDirectory(prefix="wordrace-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
            supervisor = Multiprocess(config, sockets=[listener])
            _stop_on(hangups)  # uvicorn would answer a closed terminal with new workers
            supervisor.run()


def _memory(settings: ServerSettings) -> Path | None:
    """The file in which this computer notes which data it has seen in this Redis and prefix."""
    url = settings.redis_url
    place = f"{describe_redis(url)} {re.findall(r'[?&]db=([0-9]+)', url)}" if url else "local"
    name = f"seen-{digest(f'{place} {settings.key_prefix}')[:16]}.json"
    return settings.data_dir.expanduser() / name if settings.data_dir else None


def _worker_app(
    settings: ServerSettings, web_root: Path | None, daily_order: Sequence[Word]
) -> Litestar | IdentityHeader:
    configure_logs(settings)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with without("pydantic"):  # Litestar would load its support for that, if it is installed
        app = create_app(settings, web_root, daily_order)
    # A full collection stalls every socket, so keep the libraries out of it and make it rare.
    gc.freeze()
    # A thousand commands under way must not be enough to start even a young one.
    gc.set_threshold(100_000, 10, 100)
    return IdentityHeader(app, settings) if settings.identity_header else app


def _config(settings: ServerSettings, app: Callable[[], object]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        factory=True,
        workers=settings.workers,
        lifespan="on",
        http=HttpProtocol,
        ws=SocketProtocol,
        ws_max_size=_MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # `SocketProtocol` has its own terms
        proxy_headers=bool(settings.trusted_proxies) and not settings.identity_header,
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_graceful_shutdown=4,
        timeout_worker_healthcheck=30,  # uvicorn kills a worker whose imports take longer
        timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
        backlog=4096,
        log_config=None,
        access_log=False,
        server_header=False,
    )


@contextmanager
def _listen(host: str, port: int) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            if host == "0.0.0.0" and port:
                # macOS and Windows would share the port with a program that listens on loopback.
                socket.create_server(("127.0.0.1", port)).close()
            listener.bind((host, port))
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise StartupError(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port"
                ) from None
            cause = getattr(error, "strerror", None) or error
            raise StartupError(
                f"Cannot listen on {host}:{port} ({cause}). Choose another --host or --port"
            ) from None
        yield listener


def _banner(settings: ServerSettings, storage: str) -> str:
    url = own_url(settings.host, settings.port)
    running = f"Wordrace is running at {url} with {storage}.\n"
    if settings.trusted_proxies and not settings.share:
        # In a container, not even the host can open `url`.
        return f"{running}  Players open {settings.public_url or 'the address of your proxy'}"
    if settings.public_url:
        friends = f"open {settings.public_url}"
    elif lan := lan_url(settings.host, settings.port):
        friends = f"on your network, open {lan} or the link of your race"
    elif settings.host in EVERYWHERE:
        friends = "need this computer's address on their network, and none was found"
    else:
        friends = "cannot reach it; add --host 0.0.0.0 for your network, or --share for anywhere"
    server = f" --server {url}" if settings.data_dir is None else ""
    return (
        f"{running}"
        f"  In a browser   open {url}\n"
        f"  In a terminal  wordrace play{server}, or wordrace race{server}\n"
        f"  Friends        {friends}{_warning(settings) if settings.share else ''}"
    )


def _warning(settings: ServerSettings) -> str:
    who = (
        "New players need your --access-code."
        if settings.access_code
        else "To keep strangers from playing, add --access-code CODE."
    )
    return (
        "\nThis server is now PUBLIC: anybody on the internet who has that address can reach it."
        f"\n{who}\nThe address may take a minute to work, and it ends when you stop the server."
    )


def _hangups() -> list[signal.Signals]:
    """A closed terminal, unless `nohup` ignores it, and Windows's Ctrl-Break."""
    known = (sign for sign in signal.Signals if sign.name in ("SIGHUP", "SIGBREAK"))
    return [sign for sign in known if signal.getsignal(sign) != signal.SIG_IGN]


def _exit_on_signals(hangups: list[signal.Signals]) -> None:
    """uvicorn raises a signal again once it has stopped; the data directory must still close."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    _stop_on(hangups)


def _stop_on(signals: list[signal.Signals]) -> None:
    for sign in signals:
        signal.signal(sign, lambda *_: signal.raise_signal(signal.SIGTERM))


def _stop_with_parent() -> None:
    """A worker whose supervisor was killed would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _stop_with_terminal() -> None:
    """A public server must not be left behind, and `ssh -t HOST make run` passes on no SIGHUP."""
    while os.isatty(2):
        time.sleep(0.5)
    signal.raise_signal(signal.SIGTERM)


def _raise_file_limit() -> None:
    """Every socket is a file, and the usual soft limit is 1,024, or 256 on macOS."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but may refuse anything over 10,240.
        for wanted in (10_240, 2**16) if hard == resource.RLIM_INFINITY else (hard,):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
