"""`league --text` and `results --text --wait`, and the pipe that posts them."""

import asyncio
import json
import re
import sys
import threading
from asyncio.subprocess import PIPE
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.chat_names import SAFE
from tests.support.servers import WORDRACE, environment, wordrace
from tests.support.wire import open_match, play_round

#: Apprise's own command, with the two services' addresses changed to the receiver's.
APPRISE = """
import os
from apprise.cli import main
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack

NotifyDiscord.notify_url = NotifySlack.webhook_url = os.environ["https_proxy"]
main()
"""
DISCORD = f"https://discord.com/api/webhooks/{'1' * 18}/{'t' * 64}"
SLACK = f"https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/{'t' * 24}"


@pytest.fixture
def post(tmp_path):
    """Pipes text into Apprise, and gives the bodies that a receiver on this computer then has."""
    arrived = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            arrived.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"ok")

    async def post(text, webhook):
        arrived.clear()
        # As its proxy too, the receiver is all that Apprise can reach.
        env = {"HOME": str(tmp_path), "https_proxy": url, "http_proxy": url}
        apprise = await asyncio.create_subprocess_exec(
            sys.executable, "-c", APPRISE, webhook, env=env, stdin=PIPE
        )
        await apprise.communicate(text.encode())
        assert (apprise.returncode == 0) == bool(text)
        return arrived

    with HTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        url = f"http://127.0.0.1:{receiver.server_port}"
        threading.Thread(target=receiver.serve_forever).start()
        yield post
        receiver.shutdown()


@pytest.mark.slow
async def test_results_wait_through_a_restart_for_the_end(start_server, wire, tmp_path):
    server = start_server()
    ada, bob = [await wire.hello(server, name) for name in ("@everyone", "a.io")]
    match = await open_match(ada, bob, words=["crane", "slate"], title="#general")
    await play_round(match, 1, ada, "crane", bob, ada)
    command = "results", f"{server.url}/m/{match}", "--text", "--wait"
    waiting = await asyncio.create_subprocess_exec(
        *WORDRACE, *command, env=environment(tmp_path), stdout=PIPE, stderr=PIPE
    )
    try:
        assert await waiting.stderr.readline() == b"Waiting for the match to end.\n"
        server.kill()
        server.start()
        ada, bob = [await wire.hello(server, token=one.welcome["token"]) for one in (ada, bob)]
        await play_round(match, 2, ada, "slate", bob, ada)
        printed, _ = await waiting.communicate()
    finally:
        if waiting.returncode is None:
            waiting.kill()
    lines = ["Wordrace match: ＃general", "Final table, 2 rounds", "", "1st · 4 points · a\u2024io"]
    assert printed.decode().splitlines() == [*lines, "2nd · 2 points · ＠everyone"]
    again = wordrace(*command, "--top", 1, home=tmp_path)
    assert (again.stdout.splitlines(), again.stderr) == ([*lines, "and 1 more"], "")


@pytest.mark.long
async def test_what_apprise_posts_is_the_text_in_one_message(start_server, wire, post, tmp_path):
    server = start_server()
    names = [*SAFE, *("🎉" * 23 + chr(0x4E00 + number) for number in range(200 - len(SAFE)))]
    owner, *others = peers = [await wire.hello(server, name) for name in names]
    league = (await owner.post("/v1/leagues", 201, name="<!channel> @here"))["id"]
    for peer in peers:
        await peer.post(f"/v1/leagues/{league}/join")
        await peer.do("resign", (await peer.do("create", settings={"mode": "daily"}))["id"])
    match = await open_match(owner, *others[:60], words=["crane"], title="`x` evil.example")
    await play_round(match, 1, owner, "crane", *peers[:61])

    for command in (["league", league, "--period", "month"], ["results", match, "--wait"]):
        done = await asyncio.to_thread(
            wordrace, *command, "--text", home=tmp_path, server=server.url
        )
        assert all(safe in done.stdout for safe in SAFE.values()), done
        assert re.search(r"^and \d+ more$", done.stdout, re.MULTILINE)
        (discord,) = await post(done.stdout, DISCORD)
        assert discord["content"].strip() == done.stdout.strip()
        assert 1900 < len(discord["content"].encode("utf-16-le")) // 2 <= 2000
        (slack,) = await post(done.stdout, SLACK)
        assert slack["attachments"][0]["text"].strip() == done.stdout.strip().replace("&", "&amp;")
    # A command that fails prints nothing.
    assert [[*await post("", webhook)] for webhook in (DISCORD, SLACK)] == [[], []]
