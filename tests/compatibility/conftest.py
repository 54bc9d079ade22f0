import secrets
from functools import partial

import pytest

from tests.compatibility.versions import RELEASES, TODAY, install
from tests.support.programs import need


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return install(request.param)


@pytest.fixture(scope="session")
def last_release():
    return install(RELEASES[-1])


@pytest.fixture
def storage(request, tmp_path):
    """Gives the settings of a new, empty place for data."""

    def place(kind):
        name = secrets.token_hex(4)
        if kind == "url":
            return {"redis_url": request.getfixturevalue("redis_url"), "key_prefix": f"{name}:"}
        if kind == "redis":
            need("redis-server", "valkey-server")
        (folder := tmp_path / name).mkdir()
        (folder / "kind").write_text(kind)
        return {"data_dir": folder}

    return place


@pytest.fixture
def word_file(tmp_path):
    (file := tmp_path / "de.txt").write_text("größe\ngrüße\näpfel\nbäume\n", encoding="utf-8")
    return file


@pytest.fixture
def serve(start_server, word_file):
    """Starts a server of a version. It offers `de`."""
    start = partial(start_server, dictionary=f"de={word_file}")

    def started(version, **settings):
        # The changelog's step for a list that had no language.
        upgraded = {"language": "de=none"} if version is TODAY else {}
        return start(program=version.program, **upgraded | settings)

    return started
