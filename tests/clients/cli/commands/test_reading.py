"""A command that reads changes nothing."""

import asyncio
import json

import httpx
import pytest

from wordrace_client import Client, Profile


@pytest.fixture
def readings(server):
    async def make():
        async with Client(server.url, name="Host") as host:
            game = await host.create(word="crane")
            await game.guess("crane")
            challenge, match = await host.create_challenge("slate"), await host.create_match()
            return game.id, challenge.id, match.id, (await host.create_league("Office")).id

    game, challenge, match, league = asyncio.run(make())
    return [
        ["me"],
        ["stats"],
        ["leaderboard", "daily"],
        ["league"],
        ["league", league],
        ["challenge", "--list"],
        ["challenge", f"{server.url}/c/{challenge}"],
        ["results", match],
        ["review", game],
        ["replay", game, "--export", "-"],
    ]


@pytest.mark.slow
def test_reading_makes_no_player(wordrace, readings, tmp_path):
    for command in readings:
        assert "--name is ignored" in wordrace(*command, "--name", "Eve")
    assert not (tmp_path / "home" / "profiles").exists()
    stats = json.loads(wordrace("stats", "--json"))
    assert (stats["played"], stats["games"]) == (0, [])
    for nobody in (stats["player"], json.loads(wordrace("me", "--json"))):
        assert (nobody["id"], nobody["name"]) == ("", "")


@pytest.mark.slow
def test_reading_renames_nobody(wordrace, readings):
    wordrace("me", "rename", "Ada")
    for command in [*readings, ["me", "transfer"]]:
        wordrace(*command, "--name", "Eve")
    wordrace("reset", "--all", "--name", "Eve", input="n\n", status=1)
    assert json.loads(wordrace("me", "--json"))["name"] == "Ada"


def test_a_bare_command_in_a_pipe_prints_the_help(wordrace):
    assert wordrace(status=2) == wordrace("--help")


def test_a_wrong_code_makes_no_player(wordrace, server):
    for command in (["join"], ["league", "join"], ["challenge", "--from"]):
        assert "no such code" in wordrace(*command, "ZZZZ9999", status=1)
        assert Profile(server.url, "default").load() is None


def test_join_takes_a_dailys_link(wordrace, server, monkeypatch):
    monkeypatch.delenv("WORDRACE_SERVER")
    link = f"{server.url}/daily?number=7&dictionary=fr"
    assert "Daily 7, archive, French words" in wordrace("join", link, "--plain", input="")
    assert "wordrace join" in wordrace("watch", link, status=1)
    assert "not that of a puzzle" in wordrace("join", f"{server.url}/daily?number=x", status=1)


def test_join_takes_a_league(wordrace):
    league = json.loads(wordrace("league", "create", "Office", "--json", "--profile", "bob"))
    assert "ada (you)" in wordrace("join", league["id"].lower())


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "called"), [("transfer", "sign-in"), ("recovery", "recovery")])
def test_a_sign_in_code_reaches_no_url_and_stays_unspent(wordrace, monkeypatch, kind, called):
    wordrace("me", "rename", "bob", "--profile", "bob")
    code = wordrace("me", kind, "--profile", "bob").split()[2]
    send, urls = httpx.AsyncClient.send, []

    async def noting(client, request, **options):
        urls.append(str(request.url))
        return await send(client, request, **options)

    monkeypatch.setattr(httpx.AsyncClient, "send", noting)
    commands = "join, watch, results, replay, review, league, league join, challenge --from"
    for command in commands.split(", "):
        assert f"is a {called} code" in wordrace(*command.split(), code, status=1)
    assert "signed in as bob" in wordrace("me", "sign-in", code)
    assert urls
    assert not [url for url in urls if code[:4] in url]
