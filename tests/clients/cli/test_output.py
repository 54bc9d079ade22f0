import io
import json
import subprocess
import sys

from tests.support.waiting import until
from wordrace_cli import output


class Screen(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_says_what_takes_long_and_is_then_left_clean(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with output.waiting("Restoring"):
        until(screen.getvalue)
    *_, last, blank, after = screen.getvalue().split("\r")
    assert last.startswith("Restoring...") and (blank, after) == (" " * len(last), "")


def test_a_pipe_is_told_nothing(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", pipe := io.StringIO())
    with output.waiting("Restoring"):
        monkeypatch.setattr(sys, "stderr", screen := Screen())
        with output.waiting("Restoring"):
            until(screen.getvalue)
    assert pipe.getvalue() == ""


def test_a_server_loads_no_terminal_library_and_leaves_it_for_others():
    check = (
        "import sys, wordrace_server.process.logs; assert 'rich' not in sys.modules; import rich"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_json_is_ascii_that_cannot_steer_a_terminal(capsys):
    value = {"zoë": ['李 "🦊"\\', "\x1b[2J\x7f\x9b\u202e\n"], "n": [1, 0.5, None], "e": {}}
    output.show_json(value)
    assert capsys.readouterr().out == json.dumps(value) + "\n"
