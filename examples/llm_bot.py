"""A bot that asks a language model, at any endpoint that speaks OpenAI's chat completions.

Set LLM_BASE_URL, LLM_MODEL and, if the endpoint wants one, LLM_API_KEY. Then try:

    wordrace bench examples/llm_bot.py --draw 20 --retries 3 --forfeit --time-limit 300

A --transcript knows this file but not the model, so give each model a transcript of its own.
"""

import asyncio
import os
import re
from collections.abc import Container, Iterable

import httpx

from wordrace.rules import tiles
from wordrace_client.bots import Turn

URL = os.environ.get("LLM_BASE_URL", "").strip().rstrip("/")
MODEL = os.environ.get("LLM_MODEL", "").strip()
KEY = os.environ.get("LLM_API_KEY", "").strip()
TIMEOUT = float(os.environ.get("LLM_TIMEOUT") or 60)
ATTEMPTS = 5
WORD = r"[^\W\d_]+"

if not URL.startswith(("http://", "https://")) or not MODEL:
    raise ValueError("Set LLM_BASE_URL to the address before /chat/completions, and LLM_MODEL")
if not re.fullmatch("[!-~]*", KEY):
    raise ValueError("LLM_API_KEY has a space or another character that no key has")

HEADERS = {"Authorization": f"Bearer {KEY}"} if KEY else {}


async def guess(turn: Turn) -> str:
    async with httpx.AsyncClient(headers=HEADERS, timeout=TIMEOUT) as client:
        reply = (await ask(client, turn.prompt)).rpartition("</think>")[2].strip()
    # A reply without a clear word is refused, and shown to the model under --retries.
    return word_in(reply, turn) or (reply.replace(KEY, "***") if KEY else reply)


async def ask(client: httpx.AsyncClient, prompt: str) -> str:
    """The model's reply. An error never quotes a request or an answer, which can hold the key."""
    body = {"model": MODEL, "messages": [{"role": "user", "content": prompt}]}
    pause = 0.0
    for attempt in range(ATTEMPTS):
        await asyncio.sleep(pause)
        pause = 0.5 * 2**attempt
        try:
            response = await client.post(f"{URL}/chat/completions", json=body)
        except httpx.RequestError as error:
            problem = type(error).__name__
            continue
        if response.is_success:
            return reply_in(response)
        status = response.status_code
        problem = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}"
        if status not in (408, 429) and not response.is_server_error:
            break
        if (asked := response.headers.get("Retry-After", "")).isdecimal():
            pause = int(asked)
    raise RuntimeError(f"The model did not answer: {problem}")


def reply_in(response: httpx.Response) -> str:
    try:
        return str(response.json()["choices"][0]["message"].get("content") or "")
    except (ValueError, LookupError, TypeError):
        raise RuntimeError("The answer from LLM_BASE_URL is no chat completion") from None


def word_in(reply: str, turn: Turn) -> str | None:
    """The guess in a wordy reply. No word list helps, so that a model's mistake counts as one."""

    def fitting(words: Iterable[str], but: Container[str]) -> list[str]:
        spelt = map(turn.dictionary.fold, words)
        return [w for w in spelt if len(tiles(w)) == turn.settings.length and w not in but]

    words, played = re.findall(WORD, reply), [row.word for row in turn.rows]
    quoted = re.findall(rf"[*`\"'“]({WORD})[.!]?[*`\"'”]", reply)
    capitals = list(filter(str.isupper, words))
    if stressed := fitting(quoted, played) or fitting(capitals, played):
        return stressed[-1]
    # In "crane is my guess", the last word is only an echo of the prompt.
    echoes = re.findall(WORD, turn.prompt.lower()) if len(words) > 1 else []
    if not (plain := fitting(words, echoes)):
        return next(reversed(fitting(quoted + capitals, ())), None)  # It plays an old guess again.
    return plain[-1] if len(set(plain)) == 1 or fitting(words[-1:], echoes) else None
