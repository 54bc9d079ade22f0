"""What the suite promises to every test, shown by a pytest run inside a test."""

import re
import subprocess
import sys

import pytest

from tests.support.programs import REPOSITORY

TESTS = r'''
import signal, subprocess, sys
import pytest
from tests.support.servers import Server
from tests.support.waiting import until

FAULTY = """
import logging, signal
from wordrace_cli.main import main

def fail(*_):
    try:
        1 / 0
    except ZeroDivisionError:
        logging.exception("on purpose")

signal.signal(signal.SIGUSR1, fail)
main()
"""

@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared"), program=[sys.executable, "-c", FAULTY])
    yield server.start()
    server.stop()

def upset(server):
    before = server.log.count("on purpose")
    server.process.send_signal(signal.SIGUSR1)
    until(lambda: server.log.count("on purpose") > before)

@pytest.fixture
def upset_afterwards(shared):
    yield
    upset(shared)

def test_guilty(shared):
    upset(shared)

def test_innocent(shared):
    assert shared.ready()

def test_expecting(shared):
    shared.process.send_signal(signal.SIGUSR1)
    assert "ZeroDivisionError" in shared.expect_traceback()

def test_failing_anyway(shared):
    upset(shared)
    assert not shared.ready()

def test_teardown(upset_afterwards):
    pass

def test_local_server(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/server.log").write_text("Traceback (most recent call last):\n")

def test_interrupt():
    with subprocess.Popen(["sleep", "10"]) as sleeper:
        sleeper.send_signal(signal.SIGINT)
    assert sleeper.returncode == -signal.SIGINT
'''

pytestmark = pytest.mark.xdist_group("harness")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Of a run that begins with SIGINT ignored, as a background job does."""
    folder = tmp_path_factory.mktemp("inner")
    (folder / "test_inner.py").write_text(TESTS)
    options = ["-c", REPOSITORY / "pyproject.toml", "-p", "tests.conftest", "-rA", "--tb=short"]
    places = ["--basetemp", folder / "temp", "-o", f"cache_dir={folder}", folder / "test_inner.py"]
    ignoring = ["sh", "-c", 'trap "" INT; exec "$@"', "sh"]
    command = [*ignoring, sys.executable, "-m", "pytest", *options, *places]
    return subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True).stdout


def outcomes(report, test):
    return re.findall(rf"^([A-Z]+) \S*::test_{test}\b", report, re.MULTILINE)


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("guilty", ["FAILED"]),
        ("innocent", ["PASSED"]),
        ("expecting", ["PASSED"]),
        ("teardown", ["PASSED", "ERROR"]),
        ("local_server", ["FAILED"]),
    ],
)
def test_a_traceback_fails_only_the_test_that_caused_it(report, test, expected):
    assert outcomes(report, test) == expected, report


@pytest.mark.parametrize("test", ["guilty", "failing_anyway"])
def test_the_failure_shows_the_traceback(report, test):
    failure = re.search(rf"_ test_{test} _+\n(.*?)\n(__|==)", report, re.DOTALL)[1]
    assert "ZeroDivisionError" in failure


def test_a_program_can_be_interrupted_though_the_run_ignores_sigint(report):
    assert outcomes(report, "interrupt") == ["PASSED"], report
