"""The page's code, the example and the benchmark run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def run(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_the_page_s_code_runs():
    page = (ROOT / "docs/reference/gymnasium.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.S)
    # Stable-Baselines3 needs PyTorch. test_episode.py makes the environment as it does.
    examples = [example for example in examples if "stable_baselines3" not in example]
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.long
def test_the_example_learns(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # More threads only spin.
    before, after = map(float, re.findall(r"won ([\d.]+)%", run("examples/learn.py", "30")))
    assert before < 1
    assert after > 20


def test_the_example_explains_its_argument():
    assert run("examples/learn.py", "--help").startswith("usage: learn.py [-h] [updates]")


@pytest.mark.slow
def test_the_benchmark_gives_a_row_for_each_difficulty():
    table = run("-m", "scripts.gym_speed", "--envs", "2", "--steps", "1", "--runs", "1")
    assert re.findall(r"^\| (\w+) \| \d", table, re.M) == ["normal", "hard", "ultra"]
