"""The built-in language model, through the real client."""

import socket
import sys
import traceback
from base64 import b64encode

import pytest

from tests.support.model_endpoint import DOWN, HANG_UP, KEY, SILENCE, model_endpoint, says
from wordrace.gym.text import WordraceTextEnv
from wordrace.prompts import ANSWER_FORM
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots import BotError, BotNotLoaded, BotSpec, IllegalWord, OutsideFault, Turn

WORDS = Dictionary.of("test", ["crane", "apple"], ["guess", "think", "trace", "slate"])
TURN = Turn("one", Settings(), WORDS, (Row("trace", "BGGYG"),))
THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "slate"}]}


@pytest.fixture
def endpoint(monkeypatch):
    with model_endpoint(monkeypatch) as server:
        yield server


async def answer(retries=0, turn=TURN, **settings):
    async with BotSpec.model("tiny", **settings).load(retries=retries, live=False) as bot:
        return await bot.answer(turn)


async def test_it_sends_the_prompt_and_only_the_settings_and_key_given(endpoint, monkeypatch):
    endpoint.script += ["crane"] * 2
    await answer(max_tokens=50, temperature=0, seed=0)
    monkeypatch.delenv("LLM_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    await answer()
    asked = {"model": "tiny", "messages": [{"role": "user", "content": TURN.prompt}]}
    assert endpoint.asked == [
        asked | {"max_tokens": 50, "temperature": 0, "seed": 0},
        asked | {"max_tokens": 4096},
    ]
    assert endpoint.sent_to == [("/v1/chat/completions", f"Bearer {k}") for k in (KEY, "none")]


@pytest.mark.parametrize(
    "content",
    [
        " Crane\n",
        "<think>slate or…</think>\ncrane",
        "slate, perhaps</think>crane",
        [THINKING, {"type": "text", "text": "crane"}],
        [{"type": "text", "text": "crane"}, {"type": "reasoning", "text": "slate"}],
    ],
)
async def test_the_word_is_never_taken_from_the_thinking(endpoint, content):
    endpoint.script += [says(content)]
    assert (await answer()).word == "crane"


@pytest.mark.parametrize(
    "reply",
    [
        says("GUESS: apple"),
        says("<think>slate or…", "length"),
        says("<think>slate"),
        says("<think>slate</think>"),
        says("slate", "length"),
        says([THINKING]),
        says(None),
        says("I think **slate**"),
    ],
)
async def test_any_other_reply_is_refused_with_the_form_asked_for(endpoint, reply):
    endpoint.script += [reply, "crane"]
    found = await answer(retries=1)
    (refused,) = found.refused
    assert found.word == "crane"
    assert refused.reason.endswith(ANSWER_FORM)
    assert f"was refused: {refused.reason}." in endpoint.asked[1]["messages"][0]["content"]


@pytest.mark.parametrize("reply", ["CRANE ", "crane.", "**crane**", "GUESS: crane", "crxne"])
async def test_the_text_environment_takes_the_same_replies(endpoint, reply):
    endpoint.script += [says(reply), "apple"]
    env = WordraceTextEnv(dictionary=WORDS)
    assert env.reset()[0].endswith(f"{ANSWER_FORM}.")
    assert bool(env.step(reply)[-1]["refused"]) == bool((await answer(retries=1)).refused)


async def test_a_word_may_be_in_any_script(endpoint):
    endpoint.script += ["पानी"]
    turn = Turn("one", Settings(length=2), Dictionary.of("hi", ["पानी", "नानी"]))
    assert (await answer(turn=turn)).word == "पानी"


async def test_a_word_that_is_not_listed_is_the_model_s_mistake(endpoint):
    endpoint.script += ["crxne"]
    with pytest.raises(IllegalWord, match="Not in word list"):
        await answer()


async def test_it_waits_out_trouble_and_says_so(endpoint, caplog):
    limited = 429, {}, {"Retry-After-Ms": "1"}
    endpoint.script += [HANG_UP, *[limited] * 12, DOWN, "crane"]
    found = await answer()
    assert (found.word, found.refused) == ("crane", ())
    assert caplog.text.count("answered 429 Too Many Requests. Trying again") == 12


async def test_a_slow_request_is_sent_once(endpoint):
    endpoint.script += [SILENCE]
    with pytest.raises(OutsideFault, match="did not answer within 2 s"):
        await answer(timeout=2)
    assert len(endpoint.asked) == 1


async def test_a_model_that_wants_the_newer_name_of_the_limit_gets_it(endpoint):
    endpoint.script += [(400, {"error": {"message": "Use max_completion_tokens"}}, {}), "crane"]
    await answer(max_tokens=9)
    assert endpoint.asked[1]["max_completion_tokens"] == 9
    assert "max_tokens" not in endpoint.asked[1]


@pytest.mark.parametrize(
    ("step", "kind", "cause"),
    [
        ((401, {"error": f"Wrong key {KEY}"}, {}), OutsideFault, "401 Unauthorized. Check LLM_API"),
        ((404, {"error": {"message": f"No tiny for {KEY[2:]}"}}, {}), OutsideFault, "tiny for ***"),
        ((429, KEY, {"Retry-After": "601"}), OutsideFault, "429 Too Many Requests"),
        (DOWN, OutsideFault, "503 Service Unavailable: Overloaded"),
        ((200, {"error": KEY}, {}), OutsideFault, "no chat completion"),
        ((200, {"choices": []}, {}), OutsideFault, "no chat completion"),
        (says("crane", "error"), OutsideFault, "broke off its reply"),
        (says(f"Your key is {KEY}.", model=KEY), IllegalWord, "'Your key is ***'"),
    ],
)
async def test_a_failure_names_its_cause_and_never_the_key(endpoint, caplog, step, kind, cause):
    endpoint.script += [step]
    async with BotSpec.model("tiny").load(live=False) as bot:
        with pytest.raises(kind) as caught:
            await bot.guess(TURN)
    assert cause in str(caught.value)
    shown = traceback.format_exception(caught.value), caught.value.refused, bot.take_usage()
    assert KEY[-8:] not in f"{shown} {caplog.text}"


async def test_credentials_in_the_address_are_sent_and_never_shown(endpoint, monkeypatch):
    host, login = endpoint.url.removeprefix("http://"), b64encode(b"ada:sesame").decode()
    monkeypatch.setenv("LLM_BASE_URL", f"http://ada:sesame@{host}/v1?key=hunter2")
    endpoint.script += [(400, f"Bad: sesame key=hunter2 {login}", {})]
    with pytest.raises(BotError) as caught:
        await answer()
    assert endpoint.sent_to == [("/v1/chat/completions?key=hunter2", f"Basic {login}")]
    assert f"{endpoint.url} answered 400 Bad Request: Bad: *** *** ***" in str(caught.value)


async def test_an_address_where_nothing_listens_is_told_without_waiting(monkeypatch, caplog):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("LLM_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        with pytest.raises(OutsideFault, match="cannot be reached"):
            await answer()
    assert "Trying again" not in caplog.text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LLM_BASE_URL", ""),
        ("LLM_BASE_URL", "localhost:8080"),
        ("LLM_BASE_URL", f"http://ada:{KEY}/x@localhost/v1"),
        ("LLM_API_KEY", f"{KEY}\n{KEY}"),
    ],
)
def test_a_wrong_variable_is_named_and_not_quoted(endpoint, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BotNotLoaded, match=name) as caught:
        BotSpec.model("tiny")
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_without_the_extra_it_says_how_to_install_it(endpoint, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "wordrace_client.bots.llm.endpoint", raising=False)
    with pytest.raises(BotNotLoaded, match=r"pip install '\.\[llm\]'"):
        BotSpec.model("tiny")
