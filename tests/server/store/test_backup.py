import json
import shutil
import stat
from pathlib import Path

import pytest
import redis

from tests.support.programs import need
from tests.support.servers import Server, wordrace
from tests.support.waiting import until
from tests.support.wire import start_race
from wordrace_server.store import backup

SAMPLES = sorted((Path(__file__).parent / "samples").glob("format-*.jsonl"))


def records(path):
    return records_in(path.read_text())


def records_in(text):
    """Without the nulls of fields newer than the sample, and what is now left out."""

    def given(fields):
        if "by" in fields:
            fields["by"].pop("name", None)
        return {k: v for k, v in fields.items() if v is not None and (k, v) != ("chosen", False)}

    lines = [line for line in text.splitlines()[1:-1] if '"kind":"identity"' not in line]
    return sorted((json.loads(line, object_hook=given) for line in lines), key=str)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
async def test_every_released_format_restores_and_plays(
    wire, start_server, own_redis, tmp_path, sample
):
    facts = json.loads(sample.with_suffix(".json").read_text())
    assert wordrace("restore", sample, home=tmp_path, **own_redis).returncode == 0
    server = start_server(**own_redis)
    ada, bob = [await wire.hello(server, token=token) for token in facts["tokens"]]
    assert (bob.welcome["player"]["name"], bob.welcome["games"]) == ("Zoë 李", [facts["race"]])
    stats = await ada.get("/v1/me/stats")
    # The third game, whose job was pending, has no guess: it is listed, but not counted.
    assert (stats["played"], stats["won"], stats["rating"]["games"]) == (2, 2, 1)
    assert len((await ada.get("/v1/me/games"))["games"]) == 3
    rated = (await ada.get("/v1/leaderboards/people"))["provisional"]
    assert {e["id"]: e["rating"] > 1500 for e in rated} == {ada.id: True, bob.id: False}
    assert (await ada.post("/v1/sessions", 201, code=facts["recovery"]))["id"] == ada.id

    await bob.do("guess", facts["race"], word="größe", row=1)
    won = await ada.do("guess", facts["race"], word="crane", row=2)
    assert (won["winner"], [row["word"] for row in won["players"][0]["rows"]]) == (
        ada.id,
        ["größe", "crane"],
    )
    assert (await ada.post("/v1/games", 200, mode="daily", number=1000))["answer"] == "crane"
    daily = await bob.post("/v1/games", 201, mode="daily", number=1000)
    assert (await bob.do("resign", daily["id"]))["answer"] == "crane"
    attempt = await ada.post(f"/v1/challenges/{facts['challenge']}/play", 201)
    assert (await ada.do("resign", attempt["id"]))["answer"] == "slate"


def test_data_moves_unchanged_through_every_source(tmp_path, own_redis):
    need("redis-server", "valkey-server")
    # `records` overlooks these fields while they are empty, so one game is given values.
    text = (
        SAMPLES[-1]
        .read_text()
        .replace('{"tiles":"crane"}', '{"tiles":"crane","spelling":"cr\\u00e2ne"}', 1)
    )
    text = text.replace('"date":null', '"date":null,"language":"fr","series":"fr"', 1)
    (file := tmp_path / "sample.jsonl").write_text(text)
    expected = records(file)
    assert expected != records(SAMPLES[-1])
    for kind in ("embedded", "redis", "url"):
        where = own_redis if kind == "url" else {"data_dir": Server(tmp_path / kind, kind).data_dir}
        assert wordrace("restore", file, home=tmp_path, **where).returncode == 0
        file = tmp_path / f"{kind}.jsonl"
        assert wordrace("backup", file, home=tmp_path, **where).returncode == 0
        assert records(file) == expected
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_a_running_server_is_backed_up_and_restoring_rebuilds_timers(
    wire, start_server, own_redis, tmp_path
):
    source, file = start_server(), tmp_path / "live.jsonl"
    ada, bob = await wire.hello(source, "Ada"), await wire.hello(source, "Bob")
    game = await start_race(ada, bob, clock=3600)
    await ada.do("guess", game, word="slate")
    assert wordrace("backup", file, "--data-dir", source.data_dir, home=tmp_path).returncode == 0
    assert (
        "is in use"
        in wordrace("restore", file, "--data-dir", source.data_dir, home=tmp_path).stderr
    )
    view = await ada.get(f"/v1/games/{game}")

    assert wordrace("restore", SAMPLES[-1], home=tmp_path, **own_redis).returncode == 0
    assert "--force" in wordrace("restore", file, home=tmp_path, **own_redis).stderr
    # As if it were restored after the race's clock has run out.
    file.write_text(file.read_text().replace(str(view["ends_at"]), str(view["now"])))
    assert wordrace("restore", file, "--force", home=tmp_path, **own_redis).returncode == 0
    start_server(**own_redis)
    with redis.Redis.from_url(own_redis["redis_url"]) as client:
        (key,) = client.keys(own_redis["key_prefix"] + "*:game:*")
        until(lambda: b'"status":"finished"' in client.get(key))


def test_a_long_history_is_restored_from_a_pipe_over_other_data(tmp_path):
    where = {"home": tmp_path, "data_dir": Server(tmp_path, "embedded").data_dir}
    assert wordrace("restore", SAMPLES[-1], **where).returncode == 0
    history = {"kind": "history", "id": "P", "value": {f"game {n}": 0.0 for n in range(20_000)}}
    text = f'{{"wordrace_backup":1}}\n{json.dumps(history)}\n{{"records":1}}\n'
    assert wordrace("restore", "--force", "/dev/stdin", input=text, **where).returncode == 0
    assert wordrace("backup", kept := tmp_path / "kept.jsonl", **where).returncode == 0
    assert records(kept) == [history]


def test_neither_another_file_nor_a_running_servers_data_is_replaced(
    start_server, own_redis, tmp_path
):
    (file := tmp_path / "good.jsonl").write_text("precious")
    assert wordrace("restore", SAMPLES[-1], home=tmp_path, **own_redis).returncode == 0
    assert "not a Wordrace backup" in wordrace("backup", file, home=tmp_path, **own_redis).stderr
    assert file.read_text() == "precious"
    assert wordrace("backup", file, "--force", home=tmp_path, **own_redis).returncode == 0
    start_server(**own_redis)
    refused = wordrace("restore", SAMPLES[-1], "--force", home=tmp_path, **own_redis)
    assert "Stop it first" in refused.stderr


def test_a_dash_is_standard_output(own_redis, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert wordrace("restore", SAMPLES[-1], home=tmp_path, **own_redis).returncode == 0
    text = wordrace("backup", "-", home=tmp_path, **own_redis).stdout
    assert not Path("-").exists()
    assert (
        wordrace("restore", "-", "--force", input=text, home=tmp_path, **own_redis).returncode == 0
    )
    assert records_in(text) == records(SAMPLES[-1])


def test_a_dash_is_standard_input_whatever_the_folder_holds(own_redis, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-").write_text("not a backup")
    done = wordrace("restore", "-", input=SAMPLES[-1].read_text(), home=tmp_path, **own_redis)
    assert done.stdout.endswith(" records from standard input\n"), done.stderr


def test_a_path_that_cannot_be_looked_up_is_explained(own_redis, tmp_path):
    """As in another user's home. Root may look there, but not for so long a name."""
    hidden = tmp_path / ("x" * 300)
    assert wordrace("restore", SAMPLES[-1], home=tmp_path, **own_redis).returncode == 0
    for given, verb in (([hidden], "read"), ([SAMPLES[-1], "--old-data", hidden], "write")):
        done = wordrace("restore", *given, "--force", home=tmp_path, **own_redis)
        assert f"Cannot {verb} {hidden}: " in done.stderr and "Traceback" not in done.stderr


async def test_a_nightly_job_replaces_its_own_backups_and_no_others(
    start_server, own_redis, wire, tmp_path
):
    where = {"home": tmp_path, **own_redis}
    monday, tuesday, wednesday, thursday = week = [tmp_path / f"{n}.jsonl" for n in range(4)]
    # These are from before the upgrade, and so have no identity.
    for file in (monday, tuesday):
        shutil.copy(SAMPLES[-1], file)
    assert wordrace("restore", monday, **where).returncode == 0
    (server := start_server(**own_redis)).stop()
    assert [wordrace("backup", file, **where).returncode for file in (tuesday, wednesday)] == [0, 0]

    with redis.Redis.from_url(own_redis["redis_url"]) as client:
        client.delete(*client.keys(own_redis["key_prefix"] + "*"))
    assert "other data" in wordrace("backup", tuesday, **where).stderr
    await wire.hello(server.start(), "Visitor")
    for file in (monday, tuesday):
        before, refused = file.read_bytes(), wordrace("backup", file, **where)
        assert (refused.returncode, file.read_bytes()) == (1, before)
        assert f"{file} is a backup of other data" in refused.stderr
    assert [wordrace("backup", thursday, **where).returncode for _ in range(2)] == [0, 0]

    server.stop()
    assert wordrace("restore", monday, "--force", **where).returncode == 0
    url = where["redis_url"]
    named = f"Using the data in Redis at {url}, with the key prefix {where['key_prefix']}\n"
    assert [wordrace("backup", file, **where).stderr for file in week] == [named] * 4


async def test_a_backup_is_known_though_all_its_players_have_gone(start_server, wire, tmp_path):
    server, file = start_server(), tmp_path / "nightly.jsonl"
    ada = await wire.hello(server, "Ada")
    assert wordrace("backup", file, home=server.folder).returncode == 0
    await ada.http.delete("/v1/me")
    assert wordrace("backup", file, home=server.folder).returncode == 0
    assert "Ada" not in file.read_text()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "not a Wordrace backup"),
        (lambda text: "<html>", "not a Wordrace backup"),
        (lambda text: text.replace('"wordrace_backup":1', '"wordrace_backup":99'), "newer"),
        (lambda text: text[: len(text) // 2], "incomplete"),
        (lambda text: text[: text.rindex('{"records"')], "incomplete"),
        (lambda text: text.replace('"bot":false', '"bot":"no"', 1), "line 2"),
        (lambda text: text.replace('"kind":"player"', '"kind":"pet"', 1), "pet"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, damage, cause):
    (tmp_path / "bad").write_text(damage(SAMPLES[0].read_text()))
    with pytest.raises(backup.BackupError, match=cause):
        backup.check(tmp_path / "bad")
