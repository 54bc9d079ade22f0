"""A bot in any language: one process that reads JSON lines and prints words."""

import asyncio
from asyncio.subprocess import PIPE, Process
from functools import partial

import msgspec

from wordrace.words import Dictionary
from wordrace_client.bots.bot import Answer, Bot
from wordrace_client.bots.command import placed
from wordrace_client.bots.errors import (
    BotCrashed,
    BotError,
    BotNotLoaded,
    IllegalWord,
    OutsideFault,
)
from wordrace_client.bots.processes import TimeLimit, end_process
from wordrace_client.bots.threads import in_thread
from wordrace_client.bots.turn import Turn

_GRACE_SECONDS = 1.0
_POSITIONS_BYTES = 32_000_000
_WRAPPER_FAILED = 125
"""The status with which examples/sandbox, Docker and Podman say that the failure is their own."""


class ProgramBot(Bot):
    """Games take turns at the process, so each line that it prints answers the last one sent."""

    def __init__(self, command: str, time_limit: float | None, retries: int, live: bool) -> None:
        super().__init__(command, time_limit, retries)
        self._live = live
        self._in_time = TimeLimit(time_limit)
        self._process: Process | None = None
        self._told: str | None = None
        """The hash of the word lists that the process has."""
        self._positions: dict[object, bytes] = {}
        self._spare_bytes = _POSITIONS_BYTES
        self._free = asyncio.Lock()
        self._exchange: asyncio.Task[Answer] | None = None

    async def answer(self, turn: Turn) -> Answer:
        if not self._live:
            return await self._answer_unshielded(turn)
        await self._free.acquire()
        self._exchange = asyncio.create_task(super().answer(turn))
        self._exchange.add_done_callback(self._release)
        # A game that ends in mid-thought must not cost the other games their process.
        return await asyncio.shield(self._exchange)

    async def _answer_unshielded(self, turn: Turn) -> Answer:
        async with self._free:
            try:
                return await super().answer(turn)
            except asyncio.CancelledError:
                await self._end(grace=0)  # Its answer would be taken for the next one.
                raise

    async def _try(self, turn: Turn) -> str:
        try:
            return await super()._try(turn)
        except BotError as error:
            # A late or stray line would be taken for the next answer, so start afresh. A program
            # that offered one word is in step, and keeps what it remembers for its retry.
            offered = error.refused[-1].word if isinstance(error, IllegalWord) else ""
            in_step = turn.dictionary.fold(offered).isalpha()
            if not in_step or len(turn.refused) >= self.retries:
                await self._end(grace=0)
            raise

    def _release(self, exchange: asyncio.Task[Answer]) -> None:
        if not exchange.cancelled():
            exchange.exception()  # Its caller may be gone, and asyncio would log it.
        self._free.release()

    async def _start(self) -> None:
        await self._running()

    async def _stop(self) -> None:
        if self._exchange and self._exchange.cancel():
            await asyncio.wait([self._exchange])
        await self._end(_GRACE_SECONDS)

    async def _running(self) -> Process:
        if self._process is None:
            try:
                words, folder = placed(self.name)
                if not words:
                    raise BotNotLoaded("--exec", "needs a command")
                self._process = await asyncio.create_subprocess_exec(
                    *words, stdin=PIPE, stdout=PIPE, cwd=folder, start_new_session=True
                )
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                raise BotNotLoaded(self.name, f"cannot be started: {cause}") from None
        return self._process

    async def _think(self, turn: Turn) -> object:
        process = await self._running()
        if self._live:
            lines = await in_thread(partial(self._lines, turn, self._told))
        else:
            lines = self._lines(turn, self._told)
        self._told = turn.dictionary.hash
        try:
            async with self._in_time():
                return await self._ask(process, lines, turn)
        except TimeoutError:
            raise self._late(turn) from None

    async def _ask(self, process: Process, lines: bytes, turn: Turn) -> object:
        assert process.stdin and process.stdout
        # No drain: the next turn waits for this answer, which bounds what is buffered.
        if not process.stdin.is_closing():
            process.stdin.write(lines)
        try:
            answer = await process.stdout.readline()
        except ValueError:
            error = IllegalWord(self.name, "printed an endless line, not a word", turn)
            raise error.offering("...", "Not a word") from None
        if not answer:
            if (status := await process.wait()) == _WRAPPER_FAILED:
                problem = f"could not run its bot (status {status}); any reason is printed above"
                raise OutsideFault(self.name, problem)
            raise BotCrashed(self.name, f"ended with status {status}", turn)
        return answer.decode(errors="replace").strip()

    async def _end(self, grace: float) -> None:
        process, self._process, self._told = self._process, None, None
        self._in_time.stop()
        if process:
            await end_process(process, grace)

    def _lines(self, turn: Turn, told: str | None) -> bytes:
        words = b"" if told == turn.dictionary.hash else _words_line(turn.dictionary)
        game = msgspec.json.encode(turn.game)
        return b'%b{"type":"turn","game":%b,%b\n' % (words, game, self._position(turn))

    def _position(self, turn: Turn) -> bytes:
        """A benchmark comes to the same positions in game after game, so their text is kept."""
        if self._live or turn.rivals or turn.refused or turn.time_left is not None:
            return _position_fields(turn)
        key = turn.dictionary, turn.settings, turn.rows, turn.clue
        if (fields := self._positions.get(key)) is None:
            fields = _position_fields(turn)
            if len(fields) <= self._spare_bytes:
                self._positions[key] = fields
                self._spare_bytes -= len(fields)
        return fields


def _words_line(dictionary: Dictionary) -> bytes:
    words = {
        "type": "words",
        "dictionary": dictionary.name,
        "length": dictionary.length,
        "answers": dictionary.answers,
        "guesses": dictionary.guesses,
    }
    return msgspec.json.encode(words) + b"\n"


def _position_fields(turn: Turn) -> bytes:
    """The rest of a turn's JSON object, after its type and game."""
    restricted = turn.rows and turn.settings.difficulty != "normal"
    position = {
        "settings": turn.settings,
        "clue": turn.clue,
        "rows": [{"word": row.word, "marks": row.marks} for row in turn.rows],
        "guesses_left": turn.guesses_left,
        "candidates": turn.candidates,
        "legal_guesses": turn.legal_guesses if restricted else None,
        "rivals": turn.rivals,
        "time_left": turn.time_left,
        "refused": turn.refused,
        "prompt": turn.prompt,
    }
    return msgspec.json.encode(position)[1:]
