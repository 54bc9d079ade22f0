"""/docs, and the OpenAPI document held against the server that it describes."""

import json
import re
import subprocess
import sys
from urllib.parse import urljoin

import httpx
import pytest

from tests.deploy.playing import fetch, finish, racing
from wordrace_client import Client

CHECKS = (
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_headers_conformance", "response_schema_conformance", "negative_data_rejection"),
)
RESULTS = "read_results read_report download_csv download_markdown download_workbook"


@pytest.fixture(scope="module")
def document(server):
    return fetch(server.url, "/docs/openapi.json").json()


def operations(document):
    return [operation for path in document["paths"].values() for operation in path.values()]


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_page_names_only_files_of_this_server_under_any_prefix(server, path):
    links = re.findall(r'(?:href|src)="(?!data:)([^"]+)"', fetch(server.url, path).text)
    assert len(links) == 3
    for link in links:
        target = urljoin(f"/any/prefix{path}", link)
        assert target.startswith("/any/prefix/")
        assert fetch(server.url, target.removeprefix("/any/prefix")).is_success


def test_no_other_file_of_the_swagger_package_is_served(server):
    for name in ("swagger-editor.js", "%2e%2e%2fcore.py"):
        assert httpx.get(f"{server.url}/docs/assets/{name}").status_code == 404


def test_every_operation_is_described_and_every_body_is_strict(document):
    for operation in operations(document):
        assert operation["summary"] and operation["description"] and operation["tags"]
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            name = body["schema"]["$ref"].rpartition("/")[2]
            assert document["components"]["schemas"][name]["additionalProperties"] is False


@pytest.mark.timeout(400)
@pytest.mark.long
async def test_schemathesis_finds_no_fault(start_server, document, tmp_path):
    server = start_server()
    async with racing(server.url) as (hers, his, (ada, bob)):
        await finish(hers, his)
        lobby, solo = await ada.create(mode="race", seats=100), await ada.create(max_guesses=20)
        ready = await ada.create(mode="race", seats=3)
        await bob.join(ready.id)
        given_up = await ada.create()
        challenge = await bob.create_challenge("crane")
        open_match, begun, ended, left = [
            await ada.create_match(words=["crane"] * 9) for _ in range(4)
        ]
        await bob.join_match(begun.id)
        await begun.next()
        teams, over = await ada.create_match(teams=2), await ada.create_match()
        await bob.join_match(teams.id)
        await over.end()
        words = ["crane", "slate"]
        saved, spare = [await ada.create_list(title=title, words=words) for title in "AB"]
        homework = await ada.create_challenge(words=words)
        await bob.play_challenge(homework.id)
        league, other = await ada.create_league("Ours"), await bob.create_league("His")
        await bob.join_league(league.id)
        code = await bob.recovery_code()
    async with Client(server.url, name="Leaver") as leaver:
        visitor = await leaver.new_player("Visitor")
        bot = await leaver.new_player("Robot", bot=True)

    known = {
        "read_game review replay rematch": {"path.id": hers.id},
        "join ready": {"path.id": lobby.id},
        "add_bot": {"path.id": lobby.id, "body.bot": "random"},
        "add_match_bot": {"path.id": open_match.id, "body.bot": "random"},
        "kick": {"path.id": lobby.id, "body.player": bob.player.id},
        "start": {"path.id": ready.id},
        "resign": {"path.id": given_up.id},
        "guess": {"path.id": solo.id, "body.word": "slate"},
        "create_challenge": {"body.word": "slate"},
        "read_challenge play_challenge": {"path.id": challenge.id},
        "change_challenge": {"path.id": homework.id},
        " ".join(f"{name}_of_challenge" for name in RESULTS.split()): {"path.id": homework.id},
        "rename_pupil": {"path.id": homework.id, "body.player": bob.player.id, "body.name": "Rob"},
        "create_list": {"body.title": "Week 3", "body.words": words, "body.language": "en"},
        "read_list change_list": {"path.id": saved.id},
        "delete_list": {"path.id": spare.id},
        "read_bot": {"path.id": bot.id},
        "read_dictionary read_alphabet": {"path.name": "en"},
        "read_match change_match join_match kick_from_match": {"path.id": open_match.id},
        f"read_words_to_come {RESULTS}": {"path.id": begun.id},
        "readmit_to_match": {"path.id": open_match.id, "body.player": bob.player.id},
        "rename_in_match": {"path.id": teams.id, "body.player": bob.player.id, "body.name": "Rob"},
        "pick_team": {"path.id": teams.id, "body.team": 1},
        # By then Bob is away, and so no heir.
        "hand_over": {"path.id": teams.id, "body.player": ada.player.id},
        "reset": {"body.all": True, "query.dictionary": "en"},
        "play_again": {"path.id": over.id},
        "next_round ready_for_round end_round": {"path.id": begun.id, "body.round": 1},
        "end_match": {"path.id": ended.id},
        "leave_match": {"path.id": left.id},
        "create_league": {"body.name": "Family"},
        "read_league join_league": {"path.id": league.id},
        "change_league find_namesake": {"path.id": league.id, "body.name": "Ours"},
        "kick_from_league": {"path.id": league.id, "body.player": bob.player.id},
        "leave_league": {"path.id": other.id},
        "look_up_code": {"path.code": hers.id},
        "look_up_typed_code": {"body.code": hers.id},
        "sign_in": {"body.code": code.code},
    }
    config = [f'headers = {{ Authorization = "Bearer {ada.identity.token}" }}']
    for names, values in known.items():
        pairs = ", ".join(f'"{name}" = {json.dumps(value)}' for name, value in values.items())
        config += ["[[operations]]", f"include-operation-id = {json.dumps(names.split())}"]
        config += [f"parameters = {{ {pairs} }}"]
    for name, player in {"delete_me": leaver.identity, "sign_out": visitor}.items():
        config += ["[[operations]]", f'include-operation-id = "{name}"']
        config += [f'headers = {{ Authorization = "Bearer {player.token}" }}']
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))

    done = schemathesis(server.url, tmp_path)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert "Traceback" not in server.log
    entries = json.loads((tmp_path / "run.har").read_text())["log"]["entries"]
    passed = {
        (entry["request"]["method"].lower(), entry["request"]["url"].partition("?")[0])
        for entry in entries
        if 200 <= entry["response"]["status"] < 300
    }
    never = []
    for path, methods in document["paths"].items():
        pattern = server.url + re.sub(r"\{\w+\}", "[^/]+", path)
        seen = {method for method, url in passed if re.fullmatch(pattern, url)}
        never += [f"{method} {path}" for method in methods if method not in seen]
    assert never == []


def schemathesis(url, folder):
    """In another process, since it patches and configures Hypothesis."""
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/docs/openapi.json"]
    command += ["--url", url, "--checks", ",".join(CHECKS), "--phases", "coverage,fuzzing"]
    command += ["--seed", "1", "--max-examples", "10", "--generation-database", "none"]
    command += ["--report-har-path", "run.har", "--suppress-health-check", "all", "--no-color"]
    command += ["--request-timeout", "60"]  # a report or a review first starts a process
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=360)
