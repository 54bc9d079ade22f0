import json
import re
import socket
from functools import partial

import pytest
from click.testing import CliRunner

from tests.support import servers
from wordrace_cli.main import main
from wordrace_client import Client, Unavailable


def me(wordrace, *options):
    return json.loads(wordrace("me", "--json", *options).splitlines()[-1])


def register(wordrace, name="ada", *options):
    wordrace("me", "rename", name, *options)
    return me(wordrace, *options)


def code_in(output):
    return re.search(r"code: (\S+)", output)[1]


def test_a_profile_is_one_player_named_after_the_login(wordrace):
    wordrace("challenge", "crane")
    first = me(wordrace)
    assert first["name"] == "ada"
    wordrace("challenge", "crane", "--name", "Åsa [b]")
    assert me(wordrace) == first | {"name": "Åsa [b]"}
    assert wordrace("me", "rename", "Ada") == "You are now Ada.\n"
    assert me(wordrace) == first | {"name": "Ada"}
    assert register(wordrace, "Ada", "--profile", "bob")["id"] != first["id"]


@pytest.mark.parametrize("command", ["me", "stats"])
def test_a_name_that_the_console_cannot_encode_is_no_crash(wordrace, command):
    register(wordrace, "Å語")
    assert "Å?" in CliRunner(charset="latin-1").invoke(main, [command]).output


def test_signing_in_keeps_the_present_player_aside(wordrace):
    ada, phone = register(wordrace), register(wordrace, "phone", "--profile", "phone")
    code = code_in(wordrace("me", "transfer"))
    assert "phone is kept aside" in wordrace("me", "sign-in", code, "--profile", "phone")
    assert me(wordrace, "--profile", "phone") == ada
    assert "wrong, used or expired" in wordrace("me", "sign-in", code, status=1)
    wordrace("me", "switch", "--profile", "phone")
    assert me(wordrace, "--profile", "phone") == phone


def test_a_code_may_come_through_a_pipe(wordrace, server, tmp_path):
    register(wordrace)
    code = code_in(wordrace("me", "recovery"))
    sign_in = partial(servers.wordrace, "me", "sign-in", home=tmp_path / "pc", server=server.url)
    assert sign_in().stderr.startswith("Error: Give a code")
    done = sign_in(input=f"{code}\n")
    assert done.stdout + done.stderr == "You are signed in as ada.\n"


def test_a_signed_out_device_becomes_a_new_player_until_it_recovers(wordrace, server):
    ada = register(wordrace)
    code = code_in(wordrace("me", "recovery"))
    wordrace("me", "sign-in", "--profile", "phone", input=f"{code}\n")
    wordrace("me", "sign-out-others", "--profile", "phone")
    for reading in ("me", "stats"):
        assert f"`wordrace me sign-in --server {server.url}`" in wordrace(reading)
    assert "no longer knows ada" in wordrace("challenge", "crane")
    assert me(wordrace)["id"] != ada["id"]
    wordrace("me", "sign-in", code)
    assert me(wordrace) == ada


def test_signing_out_warns_of_having_no_way_back(wordrace):
    ada = register(wordrace)
    assert "no way back in" in wordrace("me", "sign-out", input="n\n", status=1)
    code = code_in(wordrace("me", "recovery"))
    assert "signs you back in" in wordrace("me", "sign-out", input="y\n")
    assert "no player on this server" in wordrace("me", "transfer", status=1)
    wordrace("me", "sign-in", code)
    assert me(wordrace) == ada


def test_a_sign_in_whose_reply_was_lost_can_be_run_again(wordrace, monkeypatch):
    ada, code = register(wordrace), code_in(wordrace("me", "transfer"))
    redeem = Client.redeem

    async def unanswered(*arguments, **options):
        await redeem(*arguments, **options)
        raise Unavailable("No reply")

    with monkeypatch.context() as patch:
        patch.setattr(Client, "redeem", unanswered)
        wordrace("me", "sign-in", code, "--profile", "phone", status=1)
    wordrace("me", "sign-in", code, "--profile", "tablet", status=1)
    wordrace("me", "sign-in", code, "--profile", "phone")
    assert me(wordrace, "--profile", "phone") == ada


def test_deleting_needs_a_yes(wordrace):
    ada = register(wordrace)
    assert "--yes" in wordrace("me", "delete", status=1)
    wordrace("me", "delete", input="n\n", status=1)
    assert "Put --profile after" in wordrace("me", "--profile", "x", "delete", "--yes", status=2)
    assert me(wordrace) == ada
    wordrace("me", "delete", input="y\n")
    assert "no player on this server" in wordrace("me", "transfer", status=1)


def test_an_access_code_is_asked_for_once(wordrace, start_server, monkeypatch):
    monkeypatch.setenv("WORDRACE_SERVER", start_server(access_code="sesame").url)
    assert "pass --access-code" in wordrace("me", "rename", "Ada", status=1)
    ada = register(wordrace, "Ada", "--access-code", "sesame")
    assert register(wordrace, "Ada") == ada


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stats", "--server", "127.0.0.1:{port}"], "connection refused. Check the address"),
        (["review", "http://127.0.0.1:{port}/g/K7QM2XWP"], "Cannot reach http://127.0.0.1:"),
        (["stats", "--server", "not an address"], "is not a server's address"),
        (["review", "22222222"], "No game has that code"),
        (["review", "\x1b[2J"], "is not a link or a code"),
        (["me", "--name", "a\u202eb"], "cannot hold control"),
        (["challenge", "zzzzz"], "word list"),
        (["challenge", "a"], "2 to 15 letters"),
        (["challenge"], "Give a word"),
    ],
)
def test_a_mistake_gets_one_line(wordrace, arguments, cause):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        port = nobody.getsockname()[1]
        [line] = wordrace(*(word.format(port=port) for word in arguments), status=1).splitlines()
    assert cause in line
    assert line.isprintable()
