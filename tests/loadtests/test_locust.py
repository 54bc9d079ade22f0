"""Locust runs as a subprocess: importing it here would patch asyncio's process with gevent."""

import csv
import json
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
BRISK += ["--pupils", "3", "--class-rounds", "2", "--bots", "3", "--bot-rounds", "3"]
BRISK += ["--league-members", "3", "--midnight-every", "0.3"]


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
    steps = ["guess to reply", "guess to rival", "guess to spectator", "final view"]
    steps += ["queue to match", "reconnect to view"]
    steps += ["guess to teacher", "guess to projector", "guess to table"]
    steps += ["bot's guess to reply", "open daily"]
    requests = ["guess to reply", "results download", "league table", "daily leaderboard"]
    missing = {("WS", step) for step in steps} | {("REST", step) for step in requests}
    # A slow machine needs a longer run to reach the last steps.
    for seconds in (5, 20, 60):
        limits = ["-u", 18, "--seconds", seconds, "--stop-timeout", 0]
        with python("loadtests.load", *limits, *options) as run:
            output = run.stdout.readline()
            started = run.children(recursive=True)
            output += run.stdout.read()
        assert run.returncode == 0, output
        missing -= {(row["Type"], row["Name"]) for row in rows(tmp_path / "run_stats.csv")}
        if not missing:
            break
    assert missing == set()
    assert "guess to rival" in report.read_text()
    assert len(started) >= 4
    assert not [process for process in started if process.is_running()]


def test_make_capacity_stops_at_its_ceiling_and_stops_what_it_started(tmp_path):
    need("redis-server", "valkey-server")
    options = ["--mix", "Racers,SoloPlayer", "--start", 3, "--growth", 2, "--max-players", 6]
    options += ["--think", 0.02, "--ramp", 0.2, "--window", 1, "--p99", 5000, "--fsync", "no"]
    options += ["--nodes", 1, "--generators", 1, "--reports", tmp_path]
    with python("loadtests.capacity", *options) as run:
        output = ""
        while (line := run.stdout.readline()) and "failures" not in line:
            output += line
        started = run.children(recursive=True)
        output += run.stdout.read()
    assert run.returncode == 0, output
    assert "carried at least 6 players" in output
    assert "reached --max-players" in output
    report = json.loads((tmp_path / "capacity.json").read_text())
    assert [step["players"] for step in report["steps"]] == [3, 6]
    last = report["steps"][-1]
    assert last["p99_ms"].keys() == {"Racers", "SoloPlayer"}
    assert all(last["usage"][gauge] > 0 for gauge in ("node_cpu", "generator_cpu", "server_files"))
    assert len(started) >= 3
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


# Stops once each user has met its fault, so that the test waits for no fixed time.
UNTIL_ALL_FAIL = """
import gevent
from locust import events

@events.init.add_listener
def watch(environment, **_):
    failed = set()

    @events.request.add_listener
    def note(context, exception, **_):
        user = context["user"]
        if exception and "{fault}" in str(exception) and user not in failed:
            failed.add(user)
            print("caught by", user)
            if len(failed) == {users}:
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


def change_a_table(data):
    return data.replace(b'"place":1,"points":', b'"place":2,"points":')


@pytest.mark.parametrize(
    ("lie", "fault", "users"),
    [
        (change_a_mark, "wrong mark", ["Racers", "SoloPlayer", "Classroom", "DailyRush"]),
        (lose_the_end, "missing final view", ["Racers", "SoloPlayer"]),
        (change_a_table, "wrong table", ["Classroom", "BotTournament", "DailyRush"]),
    ],
)
def test_a_lying_server_fails_the_run(server, tmp_path, lie, fault, users):
    stopper = tmp_path / "stopper.py"
    stopper.write_text(UNTIL_ALL_FAIL.format(fault=fault, users=len(users)))
    options = ["-f", f"loadtests/locustfile.py,{stopper}", "--headless", "-u", len(users), "-r", 9]
    options += ["-t", 40, "--equal-weights", "--patience", 1, *BRISK, *users]
    with lying_relay(server.port, lie) as url, python("locust", "-H", url, *options) as run:
        output = run.stdout.read()
    assert run.returncode == 1, output
    for user in users:
        assert f"caught by {user}" in output
