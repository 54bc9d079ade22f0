"""Every refusal that the rules or the server can give is in docs/reference/refusals.md."""

import ast
import os
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from string import Formatter

import pytest

from wordrace.refusals import Refusal, WrongRow, refusal_for

ROOT = Path(__file__).parents[2]
CODES = {kind.__name__: kind.code for kind in Refusal.__subclasses__()}
# `__init__` is how `RedisDown` makes its refusal.
CODES["NewerFormat"] = CODES["__init__"] = CODES["Unavailable"]


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def makes_a_refusal(call):
    if called(call) == "__init__":
        return any(keyword.arg == "reason" for keyword in call.keywords)
    return called(call) in CODES


def raised():
    """Each call that makes a refusal, with its place."""
    for folder in ("shared", "server"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for call in ast.walk(ast.parse(path.read_text())):
                if isinstance(call, ast.Call) and makes_a_refusal(call):
                    yield f"{path.relative_to(ROOT)}:{call.lineno}", call


def row(place, call):
    given = {keyword.arg: keyword.value for keyword in call.keywords}
    template, reason = call.args[0], given.pop("reason", None)
    assert isinstance(reason, ast.Constant), f"{place} needs a literal reason"
    assert isinstance(template, ast.Constant), f"{place} needs a literal sentence"
    named = {name for _, name, _, _ in Formatter().parse(template.value) if name}
    assert named - {"retry_after"} <= set(given), f"{place} lacks a parameter"
    return CODES[called(call)], reason.value, template.value


def listing():
    statuses = {kind.code: kind.status for kind in Refusal.__subclasses__()}
    rows, lines = sorted({row(*found) for found in raised()}), []
    for code, of_code in groupby(rows, key=itemgetter(0)):
        lines += ["", f"## `{code}` ({statuses[code]})", ""]
        lines += [f"- `{reason}`: {sentence}" for _, reason, sentence in of_code]
    return "\n".join(lines) + "\n"


def test_the_manual_lists_every_reason_and_no_other():
    page, current = ROOT / "docs/reference/refusals.md", listing()
    introduction, marker, listed = page.read_text("utf-8").partition("-->\n")
    if os.environ.get("WORDRACE_REWRITE"):
        page.write_text(introduction + marker + current, "utf-8")
    assert listed == current, "Run this test once with WORDRACE_REWRITE=1"


def test_a_reason_has_one_sentence():
    rows = {row(*found)[1:] for found in raised()}
    reasons = [reason for reason, _ in rows]
    assert [reason for reason in reasons if reasons.count(reason) > 1] == []


def test_a_refusal_crosses_the_wire_whole():
    sent = WrongRow("Your next guess is row {row}", reason="wrong_row", row=3)
    with pytest.raises(WrongRow, match="Your next guess is row 3") as caught:
        raise refusal_for(**sent.fields)
    assert (caught.value.reason, caught.value.params) == ("wrong_row", {"row": 3})


def test_a_players_braces_are_not_a_template():
    assert Refusal("No {name}", reason="test", name="{0.__class__}").detail == "No {0.__class__}"
    assert Refusal("No {name}").detail == "No {name}"
