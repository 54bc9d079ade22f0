from textwrap import dedent

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDRACE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def write(tmp_path):
    def write(source, name="bot.py"):
        (tmp_path / name).write_text(dedent(source), encoding="utf-8")
        return str(tmp_path / name)

    return write
