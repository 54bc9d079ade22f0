import json
from datetime import date, timedelta

import httpx
import pytest


@pytest.fixture
def link(wordrace):
    link = wordrace("league", "create", "The", "[b]Family").splitlines()[0]
    wordrace("league", "join", link, "--profile", "bob")
    return link


def table(wordrace, *arguments):
    return json.loads(wordrace("league", *arguments, "--json"))


def test_a_cron_job_prints_what_the_browser_copies_and_needs_no_player(
    wordrace, link, tmp_path, monkeypatch
):
    monkeypatch.setenv("WORDRACE_HOME", str(tmp_path / "cron"))
    monkeypatch.delenv("WORDRACE_SERVER")
    served = httpx.get(link.replace("/l/", "/v1/leagues/"), params={"period": "month"}).json()
    assert wordrace("league", link, "--text", "--period", "month") == served["text"] + "\n"
    assert table(wordrace, link)["you"] is None
    assert not list((tmp_path / "cron").rglob("*.json"))


def test_periods_and_the_list(wordrace, link, server):
    shown = wordrace("league", link)
    assert all(part in shown for part in ("The [b]Family", "ada (you) (owner)", "today: ada, bob."))
    assert f"play --daily --server {server.url}" in shown
    week = table(wordrace, link, "--date", "2025-01-01")
    assert (week["from"], week["to"]) == ("2024-12-30", "2025-01-05")
    (day,) = table(wordrace, "--period", "day", "--previous")["leagues"]
    assert day["from"] == str(date.fromisoformat(day["today"]) - timedelta(1))
    assert week["id"] in wordrace("league")
    assert "no league yet" in wordrace("league", "--profile", "nobody")
    assert "future" in wordrace("league", link, "--date", "2999-01-01", status=1)


def test_kicking_asks_first_and_tells_namesakes_apart(wordrace, link):
    joined = wordrace("league", "join", link, "--profile", "twin", "--name", "Bob")
    assert "you are Bob 2" in joined
    assert f"`wordrace me sign-in --server {link.partition('/l/')[0]}`" in joined
    twin = table(wordrace, link, "--profile", "twin")["you"]
    assert "No member is called Cy" in wordrace("league", "kick", link, "Cy", status=1)
    assert "Only the owner" in wordrace("league", "kick", link, "ada", "--profile", "bob", status=1)
    assert "Nothing was changed" in wordrace("league", "kick", link, twin, input="n\n", status=1)
    wordrace("league", "kick", link, "BOB 2", "--yes")
    assert "removed you" in wordrace("league", "join", link, "--profile", "twin", status=1)
    assert [row["name"] for row in table(wordrace, link)["standings"]] == ["ada", "bob"]


def test_the_owner_renames_and_locks(wordrace, link):
    assert "now The Smiths" in wordrace("league", "rename", link, "The", "Smiths")
    assert "Only the owner" in wordrace("league", "lock", link, "--profile", "bob", status=1)
    assert "The Smiths is locked" in wordrace("league", "lock", link)
    assert "nobody can join" in wordrace("league", link, "--profile", "cy")
    assert "has locked" in wordrace("league", "join", link, "--profile", "cy", status=1)
    wordrace("league", "unlock", link)
    assert "cy (you)" in wordrace("league", "join", link, "--profile", "cy")


def test_leaving_warns_an_owner_and_the_last_member(wordrace, link):
    assert "It will pass to" in wordrace("league", "leave", link, input="y\n")
    assert "not in that league" in wordrace("league", "leave", link, status=1)
    assert "it will end" in wordrace("league", "leave", link, "--profile", "bob", input="y\n")
    assert "No league has that code" in wordrace("league", link, status=1)


def test_a_slip_is_pointed_the_right_way(wordrace, link):
    assert "league join LINK" in wordrace("league", "join", status=2)
    assert "create, join" in wordrace("league", "make", "Family", status=2)
    assert "of a game, not of a league" in wordrace("league", link.replace("/l/", "/g/"), status=1)
    for command in ("challenge", "results"):
        assert "a league" in wordrace(command, link, status=1)


def test_the_daily_leaderboard_takes_a_number(wordrace):
    before = json.loads(wordrace("leaderboard", "daily", "--json"))["previous"]
    assert (
        json.loads(wordrace("leaderboard", "--number", str(before), "--json"))["number"] == before
    )
    assert wordrace("leaderboard", "daily", "--number", "3", status=1).endswith(f"{before - 1}\n")
    assert "only with" in wordrace("leaderboard", "bots", "--number", "3", status=2)
