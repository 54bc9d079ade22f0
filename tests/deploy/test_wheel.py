"""What a wheel brings besides code: the files of docs/hosting.md, and the licences of its data."""

import re
import subprocess
import sys
from importlib.metadata import PathDistribution

import httpx
import pytest

from tests.deploy.checkout import clean_environment, run
from tests.deploy.playing import METRICS_PATHS, fetch, finish, guess_and_see, racing
from tests.support.programs import REPOSITORY, need, need_uv
from tests.support.servers import Server, _Process

pytestmark = pytest.mark.xdist_group("wheel")

#: How a notice says each licence.
LICENCES = {
    "Apache-2.0": "Apache License",
    "BSD-3-Clause": "Revised BSD License",
    "CC-BY-4.0": "Creative Commons Attribution 4.0",
    "CC0-1.0": "CC0 1.0",
    "LicenseRef-Public-Domain": "Public Domain",
    "LicenseRef-SCOWL": "SCOWL",
    "MIT": "MIT licence",
}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """It stands for /opt/wordrace, without the libraries."""
    folder = tmp_path_factory.mktemp("wheel")
    uv, env, venv = need_uv(), clean_environment(folder), folder / "venv"
    run([uv, "build", "--out-dir", folder, REPOSITORY], env=env)
    run([uv, "venv", "--python", sys.executable, venv], cwd=folder, env=env)
    wheel = next(folder.glob("*.whl"))
    run([uv, "pip", "install", "--no-deps", "--python", venv, wheel], cwd=folder, env=env)
    return venv


def test_the_metadata_has_the_licence_and_the_notice_of_all_word_data(prefix):
    (info,) = prefix.glob("lib/*/site-packages/wordrace-*.dist-info")
    metadata = PathDistribution(info).metadata
    declared = {(info / "licenses" / name).read_text() for name in metadata.get_all("License-File")}
    named = set()
    for folder in {file.parent for file in info.parent.glob("wordrace*/**/*.txt")}:
        if info not in folder.parents and folder != info:
            (notice,) = (file.read_text() for file in folder.glob("*NOTICE*"))
            assert notice in declared, folder
            licences = {name for name, words in LICENCES.items() if words in notice}
            assert licences, folder
            named |= licences
    assert set(metadata["License-Expression"].split(" AND ")) == named


def test_the_guide_names_only_what_is_installed(prefix):
    page = (REPOSITORY / "docs/hosting.md").read_text()
    shared = set(re.findall(r"/opt/wordrace/(share/[\w/]+)", page))
    assert shared and [name for name in shared if not (prefix / name).exists()] == []
    units = {unit.stem for unit in prefix.glob("share/wordrace/systemd/*") if unit.is_file()}
    assert set(re.findall(r" (wordrace-[a-z]+)", page)) == units


@pytest.fixture
def units(prefix, tmp_path):
    shipped = prefix / "share/wordrace/systemd"
    for file in filter(lambda path: path.is_file(), shipped.rglob("*")):
        copy = tmp_path / file.relative_to(shipped)
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(file.read_text().replace("/opt/wordrace", str(prefix)))
    return tmp_path


def test_systemd_finds_no_fault_in_the_units(units):
    files = [*units.glob("*.service"), *units.glob("*.timer")]
    done = subprocess.run([need("systemd-analyze"), "verify", *files], capture_output=True)
    # A misspelt directive is only warned of, and the machine's own units may be warned of too.
    assert done.returncode == 0 and b"wordrace" not in done.stderr, done.stderr


@pytest.mark.parametrize("name", ["wordrace-server.service", "wordrace-backup.service"])
def test_a_service_is_exposed_at_most_one_and_a_half_out_of_ten(units, name):
    run([need("systemd-analyze"), "security", "--offline=yes", "--threshold=15", units / name])


class Caddy(_Process):
    def start(self, prefix, upstream):
        self.url = f"http://127.0.0.1:{self.port}"
        shipped = (prefix / "share/wordrace/Caddyfile").read_text()
        (self.folder / "shipped").write_text(shipped.replace(":8000", f":{upstream.port}"))
        site = f"{{\nadmin off\n}}\n{self.url} {{\nbind 127.0.0.1\nimport shipped\n}}\n"
        (self.folder / "Caddyfile").write_text(site)
        places = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        self._launch([need("caddy"), "run", "--config", self.folder / "Caddyfile"], places)
        return self.wait_until_ready()

    def ready(self):
        return "serving initial configuration" in self.log


@pytest.fixture(scope="module")
def url(prefix, tmp_path_factory):
    unit = (prefix / "share/wordrace/systemd/wordrace-server.service").read_text()
    caddy = Caddy(tmp_path_factory.mktemp("caddy"))
    server = Server(
        caddy.folder / "server",
        trusted_proxies=re.search(r"WORDRACE_TRUSTED_PROXIES=(\S+)", unit)[1],
        rate_limits="on",
        limit_new_players=2,
    )
    try:
        yield caddy.start(prefix, server.start()).url
    finally:
        caddy.stop()
        server.stop()


async def test_a_race_through_caddy(url):
    async with racing(url) as (hers, his, _):
        await guess_and_see(his, hers, "slate")
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]


def test_metrics_are_hidden_however_the_path_is_spelt(url):
    statuses = {path: fetch(url, path).status_code for path in METRICS_PATHS}
    assert statuses == dict.fromkeys(METRICS_PATHS, 404)


def test_limits_count_the_real_visitor_whoever_they_claim_to_be(url):
    def sign_up(address, claim):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=address)) as http:
            headers = {"X-Forwarded-For": f"192.0.2.{claim}"}
            return http.post(f"{url}/v1/players", json={"name": "Ada"}, headers=headers).status_code

    assert [sign_up("127.0.0.2", claim) for claim in (1, 2, 3)] == [201, 201, 429]
    assert sign_up("127.0.0.3", 3) == 201
