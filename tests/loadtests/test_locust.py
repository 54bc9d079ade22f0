"""Locust runs as a subprocess: importing it here would patch asyncio's process with gevent."""

import csv
import re
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest

from loadtests.processes import ROOT
from tests.support.programs import need

pytestmark = pytest.mark.xdist_group("locust")

BRISK = ["--think", "0.01", "--storm-every", "0.3", "--audience", "2"]


def python(*arguments):
    return psutil.Popen(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def rows(file):
    return list(csv.DictReader(file.read_text().splitlines()))


def test_make_load_plays_every_kind_of_game_and_stops_what_it_started(tmp_path):
    need("redis-server", "valkey-server")
    report = tmp_path / "load.html"
    options = ["--report", report, "--csv", tmp_path / "run", "--equal-weights", *BRISK]
    with python("loadtests.load", "-u", 12, "--seconds", 5, "--stop-timeout", 0, *options) as run:
        output = run.stdout.readline()
        started = run.children(recursive=True)
        output += run.stdout.read()
    assert run.returncode == 0, output
    done = {(row["Type"], row["Name"]) for row in rows(tmp_path / "run_stats.csv")}
    steps = ["guess to reply", "guess to rival", "guess to spectator", "final view"]
    steps += ["queue to match", "reconnect to view"]
    assert done >= {("WS", step) for step in steps} | {("REST", "guess to reply")}
    assert "guess to rival" in report.read_text()
    assert len(started) >= 4
    assert not [process for process in started if process.is_running()]


@contextmanager
def lying_relay(port, lie):
    """Passes everything on, but rewrites what the server says."""

    def copy(source, sink, rewrite):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                sink.sendall(rewrite(data))
            sink.shutdown(socket.SHUT_WR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as node:
                threading.Thread(target=copy, args=(self.request, node, bytes), daemon=True).start()
                copy(node, self.request, lie)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()


# Stops at the first failure of both protocols, so that the test waits for no fixed time.
UNTIL_BOTH_FAIL = """
import gevent
from locust import events

@events.init.add_listener
def watch(environment, **_):
    failed = set()

    @events.request.add_listener
    def note(request_type, exception, **_):
        if exception and "{fault}" in str(exception) and request_type not in failed:
            failed.add(request_type)
            print("caught over", request_type)
            if len(failed) == 2:
                gevent.spawn(environment.runner.quit)
"""


def change_a_mark(data):
    return data.replace(b'"marks":"B', b'"marks":"Y')


def lose_the_end(data):
    """Drops the final push of a socket. Over REST, the game seems never to finish."""
    if not data.startswith(b"\x81"):
        return data.replace(b'"status":"finished"', b'"status":"playing" ')
    frames = re.split(rb"(?s)(?=\x81(?:\x7e..|.)\{\"type\")", data)
    return b"".join(f for f in frames if b'"ref":' in f or b'"status":"finished"' not in f)


@pytest.mark.parametrize(
    ("lie", "fault"), [(change_a_mark, "wrong mark"), (lose_the_end, "missing final view")]
)
def test_a_lying_server_fails_the_run(server, tmp_path, lie, fault):
    stopper = tmp_path / "stopper.py"
    stopper.write_text(UNTIL_BOTH_FAIL.format(fault=fault))
    options = ["-f", f"loadtests/locustfile.py,{stopper}", "--headless", "-u", 2, "-r", 2, "-t", 40]
    options += ["--equal-weights", "--patience", 1, *BRISK, "Racers", "SoloPlayer"]
    with lying_relay(server.port, lie) as url, python("locust", "-H", url, *options) as run:
        output = run.stdout.read()
    assert run.returncode == 1, output
    assert "caught over WS" in output
    assert "caught over REST" in output
