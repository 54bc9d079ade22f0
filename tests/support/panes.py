"""A `wordrace` command in a real terminal."""

import shlex
import sys

import pytest

from tests.support.waiting import until


class Pane:
    def __init__(self, tmux, name, *arguments, profile=None):
        self._tmux = tmux
        self._name = f"{name}:"
        command = shlex.join(
            [sys.executable, "-m", "wordrace_cli", *arguments, "--profile", profile or name]
        )
        tmux(
            "new-session", "-d", "-s", name, "-x", "80", "-y", "24", f"{command}; echo exit $?; cat"
        )

    def text(self):
        screen = self._tmux("capture-pane", "-p", "-t", self._name)
        return " ".join(screen.replace("│", " ").split())

    def sees(self, *wanted):
        try:
            until(lambda: all(part in self.text() for part in wanted))
        except AssertionError:
            pytest.fail(f"{self._name} does not show {wanted}: {self.text()}")
        return self.text()

    def press(self, *keys):
        self._tmux("send-keys", "-t", self._name, *keys)
