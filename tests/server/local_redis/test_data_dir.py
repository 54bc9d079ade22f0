import itertools
import shutil
from pathlib import Path

import pytest
import redis

from tests.support.disk import small_disk
from tests.support.programs import need
from tests.support.servers import WORDRACE, wordrace
from wordrace_server.local_redis.data_dir import DataDir
from wordrace_server.local_redis.record_file import RecordFile
from wordrace_server.settings import StartupError

OLD_FILE = (
    '{"wordrace_backup":1}\n'
    '{"kind":"tally","id":"A","value":{"played":7},"expires_at":4000000000000}\n'
    '{"kind":"open","id":"A","value":{"G":5.0}}\n'
    '{"records":2}\n'
)


def old_directory(path):
    path.mkdir(exist_ok=True)
    (path / "kind").write_text("embedded\n")
    (path / "data.jsonl").write_text(OLD_FILE)
    return path


def assert_opens_whole(path):
    with DataDir(path).open("p:") as source, redis.Redis.from_url(source.url, protocol=2) as client:
        [tally], [games] = client.keys("p:*:tally:A"), client.keys("p:*:open:A")
        assert b'"played":7' in client.get(tally) and client.pexpiretime(tally) == 4 * 10**12
        assert client.zrange(games, 0, -1, withscores=True) == [(b"G", 5.0)]
    assert {file.name for file in path.iterdir()} - {"lock"} == {"kind", "sqlite"}


def test_a_data_directory_keeps_its_kind(tmp_path, monkeypatch):
    need("redis-server", "valkey-server")
    empty = tmp_path / "empty.jsonl"
    empty.write_text('{"wordrace_backup":1}\n{"records":0}\n')
    assert wordrace("restore", empty, home=tmp_path / "with").returncode == 0
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert wordrace("restore", empty, home=tmp_path / "without").returncode == 0
        assert (
            "needs redis-server" in wordrace("serve", "--port", "0", home=tmp_path / "with").stderr
        )
    refused = wordrace("serve", "--port", "0", "--workers", "2", home=tmp_path / "without")
    assert "The embedded store takes one worker" in refused.stderr


def test_damaged_data_is_reported_and_left_alone(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/kind").write_text("embedded")
    (tmp_path / "data/data.jsonl").write_text(damaged := '{"wordrace_backup":1}\n{"kind":"ga')
    assert "incomplete" in wordrace("serve", "--port", "0", home=tmp_path).stderr
    assert (tmp_path / "data/data.jsonl").read_text() == damaged
    assert (tmp_path / "data/kind").read_text() == "embedded"


def test_an_old_directory_is_converted_wherever_that_is_cut_off(tmp_path, monkeypatch):
    """A copy that is taken before a step is what a kill at that moment would leave."""
    data, numbers = old_directory(tmp_path / "data"), itertools.count()
    (data / ".data.jsonl.cut-off").write_text(OLD_FILE[:50])
    steps = [(Path, name) for name in ("touch", "replace", "rename", "unlink")]
    steps += [(RecordFile, name) for name in ("create", "write", "close")]

    def after_a_copy(step):
        def copying(*arguments, **options):
            ignore = shutil.ignore_patterns(".kind.*")
            shutil.copytree(data, tmp_path / f"cut{next(numbers)}", ignore=ignore)
            return step(*arguments, **options)

        return copying

    with monkeypatch.context() as patch:
        for owner, name in steps:
            patch.setattr(owner, name, after_a_copy(getattr(owner, name)))
        assert_opens_whole(data)
    kinds = set()
    for cut in tmp_path.glob("cut*"):
        kinds.add(kind := (cut / "kind").read_text())
        # The earlier releases open only the first of these kinds, so they never start empty.
        assert kind == "sqlite\n" or (cut / "data.jsonl").read_text() == OLD_FILE
        assert_opens_whole(cut)
    assert kinds == {"embedded\n", "sqlite\n"}


def test_a_conversion_that_does_not_fit_loses_nothing(tmp_path):
    with small_disk(tmp_path / "disk", megabytes=4) as disk:
        old_directory(disk.path)
        where = {"home": tmp_path, "data_dir": disk.inside, "program": (*disk.enter, *WORDRACE)}
        with disk.full():
            assert "Nothing was lost" in wordrace("backup", tmp_path / "b", **where).stderr
        assert wordrace("backup", tmp_path / "b", **where).returncode == 0
    assert '"played":7' in (tmp_path / "b").read_text()


def test_an_old_directory_that_is_copied_over_a_converted_one_replaces_nothing(tmp_path):
    assert_opens_whole(old_directory(tmp_path))
    with pytest.raises(StartupError, match="Move one of them away"):
        assert_opens_whole(old_directory(tmp_path))
    assert (tmp_path / "data.jsonl").exists() and (tmp_path / "sqlite").exists()
