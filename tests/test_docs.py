import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_example_of_the_rules_runs():
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/architecture.md").read_text(), re.S
    )
    exec(example, names := {})
    assert names["game"].version == 2


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    sections = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text())
    assert [
        f"{file}#{anchor}"
        for file, anchor in sections
        if anchor not in anchors(page.parent / (file or page.name))
    ] == []
