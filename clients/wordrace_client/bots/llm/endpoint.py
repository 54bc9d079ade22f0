"""An endpoint that speaks OpenAI's chat completions, through the official client."""

import asyncio
import logging
import os
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import responses
from typing import Annotated, Any

import httpx2
import msgspec
import openai
from openai.lib import rate_limit_retry_budget

from wordrace.proxies import BadProxy, proxy_for
from wordrace_client.bots.errors import BotNotLoaded, OutsideFault, printable
from wordrace_client.bots.usage import Sampling, Usage

#: The client's own pauses then last over a minute, which outlasts a limit for each minute.
_RETRIES = 15
_SECONDS_TO_CONNECT = 10
#: An endpoint may quote only a part of a key, so this much of one is hidden too.
_TELLING_PART = 10
_LONGEST_QUOTE = 300
#: With these, an endpoint says that it broke off, although its status was 200.
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")

_log = logging.getLogger(__name__)


class _Part(msgspec.Struct):
    type: str
    text: str | None = None


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Tokens(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    """The client checks nothing that it is sent, and knows no content in parts."""

    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    model: str | None = None
    usage: _Tokens | None = None


class Endpoint:
    """The address and the key come from the environment, since anybody can list a command line."""

    def __init__(self, model: str, sampling: Sampling, timeout: float) -> None:
        self._model = model
        self._sampling = sampling
        self._timeout = timeout
        self._limit_name = "max_tokens"
        self._key = os.environ.get("LLM_API_KEY", "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise BotNotLoaded(model, "needs an LLM_API_KEY of only ASCII, and without a space")
        self._url = url = _address(model)
        self._shown = f"{url.scheme}://{url.netloc.decode()}"
        try:
            self._proxy = proxy_for(self._shown)
        except BadProxy as error:
            raise BotNotLoaded(model, f"cannot be asked: {error}") from None
        login = b64encode(f"{url.username}:{url.password}".encode()).decode() * bool(url.userinfo)
        self._secret = _pattern(
            self._key, url.password or url.username, login, *url.params.values()
        )

    async def open(self) -> None:
        """A wrong address is told at once. Only an endpoint that has answered is waited for."""
        self._client = openai.AsyncOpenAI(
            base_url=self._url.copy_with(query=None),
            default_query=dict(self._url.params),
            api_key=self._key or "none",  # Or the client would send OPENAI_API_KEY to any address.
            # The client repeats a request that times out, so `ask` has one deadline for all tries.
            timeout=openai.Timeout(None, connect=_SECONDS_TO_CONNECT),
            max_retries=_RETRIES,
            on_retry=self._tell_wait,
            http_client=openai.DefaultAsyncHttpxClient(
                transport=httpx2.AsyncHTTPTransport(proxy=self._proxy)
            ),
        )
        with self._explained(), suppress(openai.APIStatusError):
            once = self._client.with_options(max_retries=0, timeout=_SECONDS_TO_CONNECT)
            await once.models.with_raw_response.list()

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, prompt: str) -> tuple[str, Usage]:
        """The text of the reply, without the parts that are thinking. Raises `OutsideFault`."""
        with self._explained(), rate_limit_retry_budget(self._timeout):
            async with asyncio.timeout(self._timeout):
                completion = msgspec.json.decode(await self._post(prompt), type=_Completion)
        choice, tokens = completion.choices[0], completion.usage or _Tokens()
        if choice.finish_reason in _BROKEN_OFF:
            raise self._fault(f"broke off its reply ({choice.finish_reason})")
        if isinstance(text := choice.message.content or "", list):
            text = "".join(part.text or "" for part in text if part.type == "text")
        return text, Usage(
            replies=1,
            input_tokens=tokens.prompt_tokens or 0,
            output_tokens=tokens.completion_tokens or 0,
            uncounted=int(None in (tokens.prompt_tokens, tokens.completion_tokens)),
            cut_off=int(choice.finish_reason == "length"),
            answered_by=(f"{self._quoted(completion.model or self._model)} at {self._shown}",),
        )

    def without_secrets(self, text: str) -> str:
        return re.sub(r"\S+", lambda word: "***" if self._secret.search(word[0]) else word[0], text)

    async def _post(self, prompt: str) -> bytes:
        sampling, limit_name = self._sampling, self._limit_name
        settings: dict[str, Any] = {
            limit_name: sampling.max_tokens,
            "temperature": sampling.temperature,
            "seed": sampling.seed,
        }
        try:
            response = await self._client.chat.completions.with_raw_response.create(
                model=self._model,
                messages=[{"role": "user", "content": prompt}],
                **{name: value for name, value in settings.items() if value is not None},
            )
        except openai.BadRequestError as error:
            # Some models refuse the older name. It comes first, as others ignore the newer.
            if limit_name != "max_tokens" or "max_completion_tokens" not in error.message:
                raise
            self._limit_name = "max_completion_tokens"
            return await self._post(prompt)
        return bytes(response.http_response.content)

    def _tell_wait(self, event: openai.RetryEvent) -> None:
        trouble = f"answered {_status(event.status_code)}" if event.status_code else "is away"
        _log.warning("%s %s. Trying again in %.1f s.", self._shown, trouble, event.planned_delay)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """No fault has a cause attached, since the client's errors may hold the key."""
        try:
            yield
        except TimeoutError:
            late = f"did not answer within {self._timeout:g} s, which --llm-timeout sets"
            raise self._fault(late) from None
        except openai.APIConnectionError as error:
            cause = self._quoted(str(error.__cause__ or "") or error.message)
            raise self._fault(f"cannot be reached: {cause}") from None
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise self._fault(f"answered {_status(error.status_code)}. Check LLM_API_KEY") from None
        except openai.APIStatusError as error:
            said = error.body.get("message", error.body) if isinstance(error.body, dict) else None
            quote = f": {self._quoted(str(said or error.body))}" if error.body else ""
            raise self._fault(f"answered {_status(error.status_code)}{quote}") from None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self._fault("sent something that is no chat completion") from None

    def _fault(self, problem: str) -> OutsideFault:
        return OutsideFault(self._model, f"could not be asked: {self._shown} {problem}")

    def _quoted(self, text: str) -> str:
        return printable(self.without_secrets(text)[:_LONGEST_QUOTE])


def _address(model: str) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(os.environ.get("LLM_BASE_URL", "").strip())
        # With a slash in a password, the start of the login would be shown as the host.
        whole = "@" not in url.fragment + url.raw_path.decode()
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16 and whole:
            return url
    raise BotNotLoaded(
        model,
        "needs LLM_BASE_URL, the address before /chat/completions, such as"
        " http://localhost:8080/v1",
    )


def _pattern(*secrets: str) -> re.Pattern[str]:
    """Finds any telling part of a secret. One that is shorter counts only as a whole word."""
    parts = [
        re.escape(secret[start : start + _TELLING_PART])
        for secret in secrets
        for start in range(len(secret) - _TELLING_PART + 1)
    ]
    parts += [rf"(?<![\w.-]){re.escape(secret)}(?!\w)" for secret in secrets if secret]
    return re.compile("|".join(parts) or "(?!)")


def _status(code: int) -> str:
    return f"{code} {responses.get(code, '')}".strip()
