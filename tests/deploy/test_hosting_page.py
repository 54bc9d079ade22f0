"""docs/reference/server.md says what the code does."""

import re

from tests.deploy.memory import duels_of_strangers, measure
from tests.support.programs import REPOSITORY

PAGE = (REPOSITORY / "docs/reference/server.md").read_text()


def test_the_metrics_that_it_names_exist():
    source = (REPOSITORY / "server/wordrace_server/process/metrics.py").read_text()
    named = set(re.findall(r"`(wordrace_\w+)_total`", PAGE))
    assert named and named <= set(re.findall(r'"(wordrace_\w+)"', source))


async def test_the_costliest_year_takes_no_more_memory_than_the_page_says(tmp_path):
    kinds, _ = await measure(duels_of_strangers, tmp_path, share=1 / 16)
    year = 16 * sum(size for _, size in kinds.values())
    stated = re.search(r"duel of two new players .* (\d+) MiB \|$", PAGE, re.MULTILINE)
    assert year < 1.05 * (int(stated[1]) << 20)
