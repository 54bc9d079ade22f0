"""A language model behind the common interface. Its answer is one word, and nothing else is."""

from dataclasses import replace

from wordrace.prompts import ANSWER_FORM
from wordrace.words.cells import is_letters
from wordrace_client.bots.bot import Bot
from wordrace_client.bots.errors import BotNotLoaded, IllegalWord, OutsideFault
from wordrace_client.bots.turn import Turn
from wordrace_client.bots.usage import Sampling, Usage


class LanguageModelBot(Bot):
    """Its thought is bounded in tokens. Time depends on the endpoint, so it never loses on time."""

    def __init__(
        self, name: str, sampling: Sampling, timeout: float, retries: int, live: bool
    ) -> None:
        super().__init__(name, None, retries)
        try:
            from wordrace_client.bots.llm.endpoint import Endpoint
        except ImportError:
            raise BotNotLoaded(
                name,
                "needs the openai client, which comes with the extra wordrace[llm]."
                " In a checkout of Wordrace, run: pip install '.[llm]'"
                " or, if make installed it: make install EXTRAS=llm",
            ) from None
        self._endpoint = Endpoint(name, sampling, timeout)
        self._live = live
        self._usage = Usage()

    def take_usage(self) -> Usage:
        usage, self._usage = self._usage, Usage()
        return usage

    async def _start(self) -> None:
        await self._endpoint.open()
        if self._live:
            # A wrong key, name or setting must show before the bot has a game to lose.
            _, usage = await self._endpoint.ask("Reply with OK.")
            self._usage = replace(usage, cut_off=0)

    async def _stop(self) -> None:
        await self._endpoint.close()

    async def _think(self, turn: Turn) -> object:
        try:
            reply, usage = await self._endpoint.ask(turn.prompt)
        except OutsideFault as fault:
            raise OutsideFault(self.name, fault.problem, turn) from None
        # The opening tag may be in the model's template, and so not in the reply.
        text = reply.rpartition("</think>")[2].strip()
        legal = turn.dictionary.fold(text) in turn.dictionary
        shown = text if legal else self._endpoint.without_secrets(text)
        malformed = not (usage.cut_off or legal or is_letters(shown))
        self._usage = Usage.total([self._usage, replace(usage, malformed=int(malformed))])
        if usage.cut_off:
            error = IllegalWord(self.name, "reached its token limit before it answered", turn)
            raise error.offering(shown, f"The reply was cut off. It must be {ANSWER_FORM}")
        if malformed:
            problem = f"replied {shown[:60]!r}{'...' * (len(shown) > 60)}, not one word"
            error = IllegalWord(self.name, problem, turn)
            raise error.offering(shown, f"The reply must be {ANSWER_FORM}")
        return shown
