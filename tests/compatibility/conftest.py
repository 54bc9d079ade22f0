import datetime
from functools import partial

import pytest

from tests.compatibility.versions import RELEASES, TODAY, install


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return install(request.param)


@pytest.fixture(params=["released client", "released server"])
def pairing(request, release):
    """The version of a client, and that of its server. One of them is today's."""
    return (release, TODAY) if request.param == "released client" else (TODAY, release)


@pytest.fixture
def word_file(tmp_path):
    (file := tmp_path / "de.txt").write_text("größe\ngrüße\näpfel\nbäume\n", encoding="utf-8")
    return file


@pytest.fixture
def serve(start_server, word_file):
    """Starts a server of a version. It offers `de`, and it is about noon in its daily zone."""
    zone = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"
    start = partial(start_server, dictionary=f"de={word_file}", daily_zone=zone)
    return lambda version, **settings: start(program=version.program, **settings)
