"""examples/llm_bot.py, against a stand-in for a model's endpoint."""

import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.support.programs import REPOSITORY
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots import BotError, BotNotLoaded, BotSpec, Turn

pytestmark = pytest.mark.slow

KEY = "sk-0123456789abcdefghij"
SPEC = BotSpec.named(str(REPOSITORY / "examples" / "llm_bot.py"))
WORDS = Dictionary.of("test", ["crane", "place"], ["guess", "think", "trace", "would"])
TURN = Turn("one", Settings(), WORDS, (Row("trace", "BGGYG"),))
SILENCE, HANG_UP = "silence", "hang up"


def says(content):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}, {}


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        self.server.times.append(time.monotonic())
        step = self.server.script.pop(0)
        if step == SILENCE:
            self.rfile.read()
        elif step != HANG_UP:
            status, answer, headers = step
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.script, server.asked, server.times = [], [], []
        monkeypatch.setenv("LLM_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("LLM_MODEL", "stand-in")
        monkeypatch.setenv("LLM_API_KEY", f"{KEY}\n")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LLM_TIMEOUT", raising=False)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


async def answer(retries=0):
    async with SPEC.load(retries=retries) as bot:
        return await bot.answer(TURN)


async def test_it_sends_the_prompt_with_the_model_and_any_key(endpoint, monkeypatch):
    endpoint.script += [says("crane")] * 2
    assert (await answer()).word == "crane"
    monkeypatch.delenv("LLM_API_KEY")
    await answer()
    body = {"model": "stand-in", "messages": [{"role": "user", "content": TURN.prompt}]}
    assert endpoint.asked == [
        ("/v1/chat/completions", key, body) for key in (f"Bearer {KEY}", None)
    ]


async def test_it_finds_the_word_in_a_wordy_reply(endpoint):
    replies = {
        " Crane.\n": "crane",
        "Place.": "place",
        "After **TRACE**, I think **place** would do": "place",
        "CRANE would fit the marks of TRACE": "crane",
        "I think the answer is crane.": "crane",
        "I pick **trace**.": "trace",
        "crane is my guess": "crane",
        '{"guess": "crane"}': "crane",
        "<think>**PLACE**? No.</think>\ncrane": "crane",
    }
    endpoint.script += map(says, replies)
    async with SPEC.load() as bot:
        assert {reply: await bot.guess(TURN) for reply in replies} == replies


async def test_an_empty_unclear_or_unlisted_reply_is_refused_and_asked_again(endpoint):
    unclear = "I think crane would be good"
    endpoint.script += map(says, [None, "", unclear, "Try **crxne**", "crane"])
    found = await answer(retries=4)
    assert [each.word for each in found.refused] == ["", "", unclear, "crxne"]
    assert '"crxne" was refused' in endpoint.asked[-1][2]["messages"][0]["content"]


async def test_it_waits_out_a_rate_limit_and_tries_again_after_trouble(endpoint, monkeypatch):
    monkeypatch.setenv("LLM_TIMEOUT", "1")
    limited, busy = (429, {}, {"Retry-After": "3"}), (503, {}, {"Retry-After": "0"})
    endpoint.script += [SILENCE, HANG_UP, limited, busy, says("crane")]
    found = await answer()
    assert (found.word, found.refused, len(endpoint.asked)) == ("crane", (), 5)
    assert endpoint.times[3] - endpoint.times[2] >= 3


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([(401, {"error": f"Wrong key {KEY}"}, {})], "HTTP 401 Unauthorized"),
        ([(429, KEY, {"Retry-After": "0"})] * 5, "HTTP 429 Too Many Requests"),
        ([(307, KEY, {"Location": f"/{KEY}"})], "HTTP 307"),
        ([(200, {"error": KEY}, {})], "no chat completion"),
        ([says(KEY)], "played '***'"),
    ],
)
async def test_a_failure_names_its_cause_and_never_the_key(endpoint, capfd, script, cause):
    endpoint.script += script
    with pytest.raises(BotError) as caught:
        await answer()
    shown = f"{caught.value} {caught.value.trace} {caught.value.refused} {capfd.readouterr()}"
    assert cause in shown
    assert KEY[-8:] not in shown
    assert len(endpoint.asked) == len(script)


@pytest.mark.parametrize(
    ("name", "value"), [("LLM_BASE_URL", ""), ("LLM_MODEL", ""), ("LLM_API_KEY", f"{KEY}\n{KEY}")]
)
async def test_a_wrong_setting_is_named_before_any_request(endpoint, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BotNotLoaded, match=name) as caught:
        await answer()
    assert KEY not in f"{caught.value} {caught.value.trace}"
    assert not endpoint.asked
