import ast
import asyncio
import re
from pathlib import Path

import pytest

import wordrace_client

PAGE = (Path(__file__).parents[3] / "docs/reference/sdk.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n+```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("code", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_the_page_says(code, printed, server, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDRACE_HOME", str(tmp_path))
    code = code.replace("http://localhost:8000", server.url)
    program = compile(code, "sdk.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    imported = {name: getattr(wordrace_client, name) for name in wordrace_client.__all__}
    if awaitable := eval(program, imported | {"asyncio": asyncio}):
        asyncio.run(awaitable)
    assert capsys.readouterr().out == printed


def test_every_example_is_run_and_every_public_name_documented():
    assert len(EXAMPLES) == PAGE.count("```python") > 0
    names = list(wordrace_client.__all__)
    for kind in (
        wordrace_client.Client,
        wordrace_client.Game,
        wordrace_client.Match,
        wordrace_client.Ticket,
    ):
        names += [name for name in dir(kind) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", PAGE)] == []
