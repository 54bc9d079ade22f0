import asyncio

import pytest
from click.testing import CliRunner

from wordrace_cli.main import main
from wordrace_client import Client, Profile


@pytest.fixture
def wordrace(server, monkeypatch):
    """Run a command on the shared server, check its exit status, and give what it printed."""
    monkeypatch.setenv("WORDRACE_SERVER", server.url)
    monkeypatch.setattr("wordrace_cli.connecting.neutral_name", lambda: "ada")

    def wordrace(*arguments, input=None, status=0):
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return wordrace


@pytest.fixture
def play(wordrace, server):
    """Play these words as a profile, resign if that leaves the board open, and give the view."""

    async def game(words, profile, link, settings):
        async with await Profile(server.url, profile).sign_in(
            lambda token: Client(server.url, token=token, name=profile.title())
        ) as client:
            game = await (client.join(link) if link else client.create(**settings))
            for word in words:
                await game.guess(word)
            return await game.resign()

    def play(*words, profile="default", link=None, **settings):
        return asyncio.run(game(words, profile, link, settings))

    return play
