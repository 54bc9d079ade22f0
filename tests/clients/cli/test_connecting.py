import json
import re

from tests.support.servers import wordrace


def test_a_script_gets_a_neutral_name_and_loses_no_input(server, tmp_path, monkeypatch):
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.setenv(variable, "zebedee")
    played = wordrace("play", "--daily", input="fuzzy\n", home=tmp_path, server=server.url)
    assert played.returncode == 0 and "FUZZY" in played.stdout
    me = json.loads(wordrace("me", "--json", home=tmp_path, server=server.url).stdout)
    assert re.fullmatch(r"Player \d{4}", me["name"])


def test_a_closed_servers_leaderboard_says_how_to_get_in(start_server, tmp_path):
    there = {"home": tmp_path, "server": start_server(access_code="sesame").url}
    refused = wordrace("leaderboard", **there)
    assert refused.returncode == 1 and "only to its players" in refused.stderr
    assert "wordrace me rename NAME --access-code CODE" in refused.stderr
    assert wordrace("me", "rename", "Ada", "--access-code", "sesame", **there).returncode == 0
    assert wordrace("leaderboard", **there).returncode == 0
