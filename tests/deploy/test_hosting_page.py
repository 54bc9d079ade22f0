"""docs/hosting-reference.md says what the code does."""

import dataclasses
import re

from tests.deploy.memory import duels_of_strangers, measure
from tests.support.programs import REPOSITORY
from wordrace_server.settings import ServerSettings

PAGE = (REPOSITORY / "docs/hosting-reference.md").read_text()


def row(setting):
    default = setting.default
    if isinstance(default, bool):
        default = "on" if default else "off"
    shown = "" if default in (None, ()) else f"`{default}`".replace(".0`", "`")
    meaning = setting.metadata["help"].replace("*", "\\*")
    return f"| `--{setting.name.replace('_', '-')}` | {shown} | {meaning} |".replace("  ", " ")


def test_the_table_of_settings():
    settings = [s for s in dataclasses.fields(ServerSettings) if not s.metadata.get("hidden")]
    assert re.findall(r"^\| `--.*", PAGE, re.MULTILINE) == [row(setting) for setting in settings]


def test_the_table_of_metrics():
    source = (REPOSITORY / "server/wordrace_server/process/metrics.py").read_text()
    listed = re.findall(r"^\| `(wordrace_\w+?)(?:_total)?`", PAGE, re.MULTILINE)
    assert sorted(listed) == sorted(re.findall(r'"(wordrace_\w+)"', source))


async def test_the_costliest_year_takes_no_more_memory_than_the_page_says(tmp_path):
    kinds, _ = await measure(duels_of_strangers, tmp_path, share=1 / 16)
    year = 16 * sum(size for _, size in kinds.values())
    stated = re.search(r"duel of two new players .* (\d+) MiB \|$", PAGE, re.MULTILINE)
    assert year < 1.05 * (int(stated[1]) << 20)
