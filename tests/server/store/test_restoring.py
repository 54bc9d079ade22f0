import json
import re
import signal
import subprocess
from pathlib import Path

import pytest
from redis import Redis

from tests.support.servers import WORDRACE, Server, environment, wordrace
from tests.support.waiting import until

OLD = Path(__file__).parent / "samples" / "format-1.jsonl"


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """About 6 MB in Redis."""
    file = tmp_path_factory.mktemp("large") / "large.jsonl"
    value = {f"{n} {'x' * 500}": 0.0 for n in range(2)}
    lines = [{"kind": "history", "id": f"P{n}", "value": value} for n in range(4000)]
    file.write_text(
        "".join(
            f"{json.dumps(line)}\n" for line in [{"wordrace_backup": 1}, *lines, {"records": 4000}]
        )
    )
    return file


def held(tmp_path, **where):
    file = tmp_path / "held.jsonl"
    assert wordrace("backup", file, home=tmp_path, **where).returncode == 0
    return sorted(file.read_text().splitlines())


def copies(tmp_path):
    return list(tmp_path.rglob("before-restore-*"))


def test_a_backup_that_does_not_fit_leaves_the_old_data(start_redis, tmp_path, large):
    where = {"redis_url": start_redis("--maxmemory", "4mb").url}
    assert wordrace("restore", OLD, home=tmp_path, **where).returncode == 0
    before = held(tmp_path, **where)
    done = wordrace("restore", large, "--force", home=tmp_path, **where)
    assert done.returncode == 1
    assert "does not fit in Redis's maxmemory. The old data is back" in done.stderr
    assert held(tmp_path, **where) == before


def test_each_restore_keeps_the_old_data_and_says_where(own_redis, tmp_path):
    where = {"home": tmp_path, **own_redis}
    (wrong := tmp_path / "wrong.jsonl").write_text(
        '{"wordrace_backup":1}\n{"kind":"open","id":"P","value":{"G":0}}\n{"records":1}\n'
    )
    assert wordrace("restore", OLD, **where).returncode == 0
    before = held(tmp_path, **own_redis)
    said = [wordrace("restore", wrong, "--force", **where).stderr for _ in range(2)]
    first, second = (re.search(r"is kept in (\S+jsonl)", text)[1] for text in said)
    assert sorted(map(str, copies(tmp_path))) == sorted([first, second])
    assert "other data" in wordrace("backup", tmp_path / "held.jsonl", **where).stderr
    assert "exists" in wordrace("restore", wrong, "--force", "--old-data", first, **where).stderr
    assert wordrace("restore", first, "--force", **where).returncode == 0
    assert held(tmp_path, **own_redis) == before


def test_a_redis_that_is_over_its_limit_takes_a_smaller_backup(start_redis, tmp_path, large):
    redis = start_redis()
    assert wordrace("restore", large, home=tmp_path, redis_url=redis.url).returncode == 0
    with Redis.from_url(redis.url) as admin:
        admin.config_set("maxmemory", "4mb")
    done = wordrace("restore", OLD, "--force", home=tmp_path, redis_url=redis.url)
    assert done.returncode == 0, done.stderr


def test_nothing_is_deleted_unless_the_old_data_can_be_saved(own_redis, tmp_path, large):
    assert wordrace("restore", OLD, home=tmp_path, **own_redis).returncode == 0
    before = held(tmp_path, **own_redis)
    done = wordrace(
        "restore", large, "--force", "--old-data", OLD / "copy", home=tmp_path, **own_redis
    )
    assert "Cannot write" in done.stderr
    assert held(tmp_path, **own_redis) == before


@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.long)]
)
@pytest.mark.parametrize("kind", ["url", "embedded"])
def test_no_server_starts_on_half_a_restore(own_redis, tmp_path, kind, stop):
    where = own_redis if kind == "url" else {"data_dir": Server(tmp_path, kind).data_dir}
    assert wordrace("restore", OLD, home=tmp_path, **where).returncode == 0
    before = held(tmp_path, **where)
    endless = tmp_path / "endless.jsonl"
    lines = "".join(f'{{"kind":"open","id":"P{n}","value":{{"half":0}}}}\n' for n in range(100_000))
    endless.write_text(f'{{"wordrace_backup":1}}\n{lines}{{"records":100000}}\n')

    def half_way():
        if kind == "embedded":
            return any(b"half" in file.read_bytes() for file in where["data_dir"].glob("sqlite/*"))
        with Redis.from_url(where["redis_url"]) as redis:
            return redis.keys(f"{where['key_prefix']}*:open:P1")

    command = [*WORDRACE, "restore", endless, "--force"]
    with subprocess.Popen(
        command, env=environment(tmp_path, **where), stderr=subprocess.PIPE, text=True
    ) as restore:
        until(half_way, 60)
        restore.send_signal(stop)
        said = restore.stderr.read()
    (copy,) = copies(tmp_path)
    assert f"The old data is kept in {copy}" in said and "Traceback" not in said
    refused = wordrace("serve", home=tmp_path, port=0, **where)
    assert (
        refused.returncode,
        "half of a restore" in refused.stderr,
        str(copy) in refused.stderr,
    ) == (1, True, True)
    assert "half of a restore" in wordrace("backup", tmp_path / "b", home=tmp_path, **where).stderr
    assert wordrace("restore", copy, home=tmp_path, **where).returncode == 0
    assert held(tmp_path, **where) == before
