from tests.support.programs import need
from tests.support.servers import wordrace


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
    assert "Embedded Redis takes one worker" in refused.stderr


def test_damaged_data_is_reported_and_left_alone(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/kind").write_text("embedded")
    (tmp_path / "data/data.jsonl").write_text(damaged := '{"wordrace_backup":1}\n{"kind":"ga')
    assert "incomplete" in wordrace("serve", "--port", "0", home=tmp_path).stderr
    assert (tmp_path / "data/data.jsonl").read_text() == damaged
