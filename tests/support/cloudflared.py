"""A stand-in for `cloudflared tunnel --url` and for Cloudflare's edge, which it runs on loopback.

It follows the source of cloudflared 2026.8.2 and Cloudflare's page on request headers. Its folder
steers it: it connects once a file `connect` exists, and logs whatever is put in a file `say`.
"""

import argparse
import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

HOST = "four-random-words-here.trycloudflare.com"
ADDRESS = f"https://{HOST}"
CONNECTED = "INF Registered tunnel connection connIndex=0 location=ams01 protocol=http2"
RETRYING = "INF Retrying connection in up to 2s connIndex=0"
OFFLINE = (
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel":'
    " dial tcp: lookup api.trycloudflare.com: no such host"
)


def install(folder, port):
    """Puts it in `folder`, behind a script, as some packages do."""
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\n"{sys.executable}" -I "{__file__}" "{folder}" {port} "$@"\n')
    program.chmod(0o755)
    return program


def log(line):
    quiet = os.environ.get("TUNNEL_LOGLEVEL") == "error" and line.startswith("INF")
    if not quiet:
        print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), line, file=sys.stderr, flush=True)


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def proxy(origin, reader, writer):
    """One request or one socket. Any header of the visitor's passes, but for those it sets."""
    line, *rest = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (h.partition(":") for h in rest)}
    visitor = writer.get_extra_info("peername")[0]
    headers |= {
        "host": HOST,
        "connection": "Upgrade" if "upgrade" in headers else "close",
        "cf-connecting-ip": visitor,
        "x-forwarded-for": ",".join(filter(None, [headers.get("x-forwarded-for"), visitor])),
        "x-forwarded-proto": "https",
    }
    answer, request = await asyncio.open_connection(origin.hostname, origin.port)
    head = "\r\n".join([line, *(f"{name}: {value}" for name, value in headers.items()), "\r\n"])
    request.write(head.encode("latin-1"))
    await asyncio.gather(pipe(reader, request), pipe(answer, writer))


async def run(folder, port, options):
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    log("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "offline").exists():
        sys.exit(OFFLINE)
    log(f"INF +{'-' * 92}+")
    log("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")  # fmt: skip  # noqa: E501
    log(f"INF |  {ADDRESS:88}  |")
    log(f"INF +{'-' * 92}+")
    (folder / "announced").write_text(str(os.getpid()))
    origin = urlsplit(options.url)
    edge = None
    while not stopping.is_set():
        if not edge and (folder / "connect").exists():
            edge = await asyncio.start_server(lambda *ends: proxy(origin, *ends), "127.0.0.1", port)
            log(CONNECTED)
        if (say := folder / "say").exists():
            for line in say.read_text().splitlines():
                log(line)
            say.unlink()
        await asyncio.sleep(0.02)
    await asyncio.sleep(float(options.grace_period.removesuffix("s")))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("port", type=int)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", required=True)
    parser.add_argument("--config", default=Path.home() / ".cloudflared/config.yml")
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--grace-period", default="30s")
    parser.add_argument("--no-autoupdate", action="store_true")
    given = parser.parse_args()
    if given.config and Path(given.config).exists():  # its rules win over --url
        given.url = Path(given.config).read_text().split("service:")[1].strip()
    asyncio.run(run(given.folder, given.port, given))
