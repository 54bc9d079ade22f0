"""`--share`: a public address from a Cloudflare quick tunnel, for as long as the server runs."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from wordrace.text import printable
from wordrace_server.process.addresses import own_url
from wordrace_server.process.logs import log
from wordrace_server.process.tether import tethered
from wordrace_server.settings import ServerSettings, StartupError

#: cloudflared gives itself 15 of these to ask for an address, and then tries to connect for ever.
_OPEN_SECONDS = 45
_CLOSE_SECONDS = 5
_OPTIONS = (
    *("--config", ""),  # the rules in a config.yml would be published in place of this server
    *("--protocol", "http2"),  # a quick tunnel's default needs UDP, and has no fallback
    *("--grace-period", "1s"),
    "--no-autoupdate",  # an update would start a process that we cannot stop
)
#: The address has a line of a box to itself. Other lines name Cloudflare's own sites.
_ADDRESS = re.compile(r"\| +(https://[a-z0-9.-]+) +\|")
_CONNECTED, _RETRYING = "Registered tunnel connection", "Retrying connection"
_LOG_LINE = re.compile(r"(?:\d\S+ (?P<level>[A-Z]{3}) )?(?P<text>.*)")


def find_cloudflared(settings: ServerSettings) -> str:
    """Raises `StartupError` if it is missing, or if these settings cannot be shared."""
    if settings.identity_header:
        raise StartupError(
            "--share cannot go with --identity-header: any visitor could send that header"
            " through the tunnel, and become anybody"
        )
    if settings.public_url:
        raise StartupError("--share gets an address of its own. Drop it, or drop --public-url")
    if settings.trusted_proxies:
        raise StartupError("--share trusts only its own tunnel. Drop it, or drop --trusted-proxies")
    if program := shutil.which("cloudflared"):
        return program
    raise StartupError(
        "--share needs cloudflared on PATH. It is free and needs no account. Get it with"
        " `brew install cloudflared`, or from https://github.com/cloudflare/cloudflared/releases"
    )


@contextmanager
def shared(program: str, settings: ServerSettings, host: str) -> Iterator[ServerSettings]:
    """Open a tunnel to the server at the IP address `host`, and give the settings for behind it.

    If the tunnel ends, so does the server, since every link that it gave would lead nowhere.
    """
    tunnel = _Tunnel(program, own_url(host, settings.port))
    try:
        # Cloudflare puts the visitor last in X-Forwarded-For, and uvicorn reads it from the end.
        proxies = ("127.0.0.1", "::1", host)
        yield replace(settings, public_url=tunnel.address(), trusted_proxies=proxies)
    finally:
        tunnel.close()
        if tunnel.died:
            raise StartupError(
                f"The tunnel has ended ({tunnel.cause}), so the server has stopped. Your games are"
                " saved. Start it again, and send the new link"
            )


class _Tunnel:
    def __init__(self, program: str, origin: str) -> None:
        #: Whether it ended by itself, after it had opened.
        self.died = False
        self._address = self._complaint = ""
        self._opened = self._closing = False
        self._settled = threading.Event()
        # These variables are cloudflared's options, and could make it another kind of tunnel.
        env = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        try:
            self._process = subprocess.Popen(
                tethered(program, "tunnel", *_OPTIONS, "--url", origin),
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # Ctrl-C must stop the server first
            )
        except OSError as error:
            raise StartupError(f"Cannot run {program} ({error.strerror})") from None
        self._reader = threading.Thread(target=self._read, name="tunnel", daemon=True)
        self._reader.start()

    @property
    def cause(self) -> str:
        if self._complaint:
            return f"cloudflared last said: {self._complaint}"
        return "cloudflared gave no reason"

    def address(self) -> str:
        """It is announced before the tunnel has connected, and is of no use until then."""
        in_time = self._settled.wait(_OPEN_SECONDS)
        if self._opened:
            return self._address
        what = "did not open" if in_time else f"did not open in {_OPEN_SECONDS} seconds"
        raise StartupError(
            f"The tunnel {what} ({self.cause}). It needs the internet, with ports 443 and 7844"
            " open outwards. For your own network, use --host 0.0.0.0 in place of --share"
        )

    def close(self) -> None:
        self._closing = True
        with self._process:
            if sys.platform == "win32":
                return self._process.terminate()
            # The whole group, since what is on PATH may be a script that runs the real one.
            for sign in (signal.SIGTERM, signal.SIGKILL):
                with suppress(OSError):
                    os.killpg(self._process.pid, sign)
                self._reader.join(_CLOSE_SECONDS)
                if not self._reader.is_alive():
                    return None

    def _read(self) -> None:
        """Every line is read, or cloudflared would stall. None is logged: some hold links."""
        assert self._process.stdout
        connected = False
        for line in self._process.stdout:
            parts = _LOG_LINE.match(line.strip())
            assert parts
            text = parts["text"]
            if parts["level"] in (None, "ERR", "FTL"):
                if text and " dest=" not in text:  # that is about one request
                    self._complaint = printable(text[:300])
            elif not self._address and (found := _ADDRESS.fullmatch(text)):
                self._address = found[1]
            elif self._address and text.startswith(_CONNECTED):
                if self._opened:
                    log.info("the tunnel is back, at the same address")
                connected = self._opened = True
                self._complaint = ""
                self._settled.set()
            elif connected and text.startswith(_RETRYING):
                connected = False
                log.warning("the tunnel is down, and cloudflared is trying to reconnect")
        self._settled.set()
        if self._opened and not self._closing:
            self.died = True
            signal.raise_signal(signal.SIGTERM)
