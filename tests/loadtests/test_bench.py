import asyncio
import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loadtests.bench.figures import Figures, Target, percentile
from loadtests.bench.plan import Plan
from loadtests.bench.trips import CountingProxy
from loadtests.bench.versions import side_by_side
from loadtests.bench.window import check
from loadtests.bench.wire import Wire
from loadtests.marking import expected_marks
from loadtests.processes import ROOT, Failure
from tests.support.programs import need, need_chromium
from wordrace.protocol import RowView
from wordrace.rules import score

words = st.text("abc", min_size=5, max_size=5)


def bench(folder, *arguments):
    command = [sys.executable, "-m", "loadtests.bench", "--reports", folder, *arguments]
    return subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True)


def test_all_three_servers_play_the_same_workload(tmp_path):
    need("redis-server", "valkey-server")
    need("npm")
    done = bench(tmp_path, "rate", "--rounds", 1, "--seconds", 0.2, "--games", 10)
    assert done.returncode == 0, done.stderr
    assert "must reach 0.75, aim 0.5" in done.stdout
    report = json.loads((tmp_path / "bench-rate.json").read_text())
    medians = {(row["measure"], row["subject"]): row["median"] for row in report["figures"]}
    assert all(medians["CPU per guess, µs", kind] > 0 for kind in ("wordrace", "socketio", "echo"))
    size = medians["message, bytes", "wordrace"]
    assert medians["message, bytes", "socketio"] == pytest.approx(size, rel=0.2)


def test_a_link_is_visited_on_a_slow_line(tmp_path):
    need("redis-server", "valkey-server")
    need_chromium()
    done = bench(tmp_path, "page", "--rounds", 1)
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / "bench-page.json").read_text())
    medians = {row["measure"]: row["median"] for row in report["figures"]}
    assert "second visit, s" in medians
    assert 3 <= medians["first visit, requests"] <= 8


def test_frames_are_counted_on_both_nodes(tmp_path):
    need("redis-server", "valkey-server")
    done = bench(tmp_path, "frames", "--rounds", 1, "--seconds", 0.2, "--games", 5)
    assert done.returncode == 0, done.stderr
    counts = {line.split()[-1]: line.split()[0] for line in reversed(done.stderr.splitlines())}
    assert 1 <= float(counts["guess"]) < 2  # one that meets a conflict is decided again
    # Each node makes a view, unless two commits reach it in one push.
    assert float(counts["Views.encoded"]) > 1.5


@pytest.mark.parametrize(
    ("scenario", "measure"),
    [
        ("bots", "exec_bot.py, s"),
        pytest.param("odd_bots", "crashing, s", marks=pytest.mark.long),
        pytest.param("strategies", "entropy --length 8, s", marks=pytest.mark.long),
    ],
)
def test_bots_are_timed(tmp_path, scenario, measure):
    done = bench(tmp_path, scenario, "--rounds", 1, "--games", 3)
    assert done.returncode == 0, done.stderr
    assert measure in done.stdout


@pytest.mark.parametrize(
    ("arguments", "measure"),
    [
        (["pushes", "--players", 3, "--pace", 0.01], "embedded 3: round, MB sent"),
        (["tournament", "--players", 2, "--games", 2], "embedded: time per round, ms"),
    ],
    ids=["pushes", "tournament"],
)
@pytest.mark.slow
def test_a_match_is_played_and_measured(tmp_path, arguments, measure):
    done = bench(tmp_path, *arguments, "--store", "embedded")
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / f"bench-{arguments[0]}.json").read_text())
    assert {row["measure"]: row["median"] for row in report["figures"]}[measure] > 0


@given(words, words)
def test_the_generator_scores_as_the_rules_do(word, answer):
    assert expected_marks(word, answer) == score(word, answer)


@pytest.mark.parametrize("row", [RowView("trace", "BGGBG", 1), RowView("slate", "BGGYG", 1)])
def test_a_sampled_view_must_be_right(row):
    def view(row):
        return SimpleNamespace(you="me", players=[SimpleNamespace(id="me", rows=[row])])

    check(view(RowView("trace", "BGGYG", 1)), ["trace", "slate"], [])
    with pytest.raises(Failure):
        check(view(row), ["trace", "slate"], [])


@pytest.mark.parametrize("piece", [1, 3, 1000, 10**6])
async def test_frames_are_read_however_they_are_cut(piece):
    texts, received = [b"a", b"b" * 126, b"c" * 65536], []
    heads = [b"\x81\x01", b"\x81\x7e\x00\x7e", b"\x81\x7f" + (65536).to_bytes(8)]
    stream = b"HTTP/1.1 101 OK\r\n\r\n" + b"".join(map(bytes.__add__, heads, texts))

    class Recorder(Wire):
        text_received = received.append

    wire = Recorder()
    for at in range(0, len(stream), piece):
        wire.data_received(stream[at : at + piece])
    assert received == texts


async def test_a_pipeline_is_one_round_trip_and_commands_in_turn_are_two(redis_url):
    proxy = CountingProxy(int(redis_url.rpartition(":")[2]))
    async with await asyncio.start_server(proxy.relay, "127.0.0.1", 0) as listener:
        reader, writer = await asyncio.open_connection(*listener.sockets[0].getsockname())
        for batch, trips in [(3, 1), (1, 2), (1, 3)]:
            writer.write(b"*1\r\n$4\r\nPING\r\n" * batch)
            await reader.readexactly(len(b"+PONG\r\n") * batch)
            assert proxy.trips == trips
        writer.close()
    assert proxy.commands == {"PING": 5}


def test_ratios_are_taken_round_by_round_and_judged_by_their_median(tmp_path):
    figures = Figures()
    for ours, theirs in [(8, 10), (30, 20), (70, 100)]:
        figures.add("ours", {"cpu": ours})
        figures.add("theirs", {"cpu": theirs})
    figures.compare("cpu", "ours", "theirs", Target(1, 0.6))
    figures.save(tmp_path / "out.json", {})
    ratio = json.loads((tmp_path / "out.json").read_text())["figures"][-1]
    assert (ratio["median"], ratio["verdict"]) == (0.8, "reached")
    assert [Target(1, 0.6).judge(value) for value in (0.6, 1.01)] == ["aim reached", "MISSED"]
    assert percentile(range(1, 201), 99) == 198


async def test_versions_take_turns_and_each_figure_gets_its_ratio(tmp_path):
    figures, order = Figures(), []

    async def measure(version):
        order.append(version.name)
        return {"wait": 1 if version.name == "wordrace" else 4}

    await side_by_side(Plan(rounds=2, against="old"), figures, measure, {"wait": Target(0.4, 0.2)})
    figures.save(tmp_path / "out.json", {})
    ratio = json.loads((tmp_path / "out.json").read_text())["figures"][-1]
    assert order == ["wordrace", "other", "other", "wordrace"]
    assert (ratio["median"], ratio["verdict"]) == (0.25, "reached")


@pytest.mark.long
def test_the_survey_times_every_interface_slowest_first(tmp_path):
    need("redis-server", "valkey-server")
    need_chromium()
    done = bench(tmp_path, "waits", "--size", 0.1, "--store", "embedded")
    assert done.returncode == 0, done.stderr
    rows = [line for line in done.stdout.splitlines() if " embedded " in line]
    interfaces = {row.partition(":")[0].split()[-1] for row in rows}
    assert interfaces == {"command", "terminal", "REST", "socket", "SDK", "browser"}
    seconds = [float(row.split()[0]) for row in rows]
    assert seconds == sorted(seconds, reverse=True)
