"""A host has no compiler, so every Python that the Makefile accepts needs a wheel of everything."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import cpython_tags
from packaging.utils import parse_wheel_filename

from tests.deploy.checkout import run
from tests.support.programs import REPOSITORY, need_uv

PLATFORMS = [
    ("linux", "manylinux.*x86_64"),
    ("linux", "manylinux.*aarch64"),
    ("darwin", "macosx.*(arm64|universal2)"),
    ("darwin", "macosx.*(x86_64|universal2)"),
    ("win32", "win_amd64"),
]


def without_a_wheel(minor, system, platform):
    export = [need_uv(), "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes"]
    lines = run(export, cwd=REPOSITORY).splitlines()
    lock = tomllib.loads((REPOSITORY / "uv.lock").read_text())
    wheels = {f"{p['name']}=={p['version']}": p.get("wheels", []) for p in lock["package"]}
    taken = {(tag.interpreter, tag.abi) for tag in cpython_tags((3, minor), [f"cp3{minor}"], ["x"])}
    where = {"sys_platform": system, "python_full_version": f"3.{minor}.0"}
    return [
        need.name
        for need in (Requirement(line) for line in lines if line[:1].isalpha())
        if (not need.marker or need.marker.evaluate(where))
        and not any(
            tag.platform == "any"
            or ((tag.interpreter, tag.abi) in taken and re.fullmatch(platform, tag.platform))
            for wheel in wheels[f"{need.name}{need.specifier}"]
            for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
        )
    ]


@pytest.mark.parametrize(("system", "platform"), PLATFORMS)
def test_the_lock_has_wheels_for_each_accepted_python(system, platform):
    accepted = re.search(r"UV_PYTHON \?= cpython(.+)", (REPOSITORY / "Makefile").read_text())[1]
    minors = [minor for minor in range(30) if f"3.{minor}" in SpecifierSet(accepted)]
    assert 11 in minors
    missing = {minor: without_a_wheel(minor, system, platform) for minor in minors}
    assert missing == {minor: [] for minor in minors}
