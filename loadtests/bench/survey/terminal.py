"""A command on a pseudo-terminal, so that it prints what a person would see, when they would."""

import asyncio
import os
import re
import signal
import termios
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from loadtests.processes import Failure

_STYLE = re.compile(rb"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")
_PATIENCE_SECONDS = 120


class Terminal:
    def __init__(self, command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> None:
        self._command, self._folder = command, folder
        self._variables = {**variables, "TERM": "xterm-256color"}
        self.on_first_output: Callable[[], None] | None = None
        self._output, self._news, self._closed = bytearray(), asyncio.Event(), False

    async def __aenter__(self) -> Self:
        self._screen, inner = os.openpty()
        termios.tcsetwinsize(inner, (30, 100))
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._variables,
            stdin=inner,
            stdout=inner,
            stderr=inner,
            start_new_session=True,
        )
        os.close(inner)
        asyncio.get_running_loop().add_reader(self._screen, self._read)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)
        await self._child.wait()
        asyncio.get_running_loop().remove_reader(self._screen)
        os.close(self._screen)

    def press(self, keys: str) -> None:
        """What was shown before is forgotten."""
        self._output.clear()
        os.write(self._screen, keys.encode())

    async def shows(self, text: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while text not in self._text() and not self._closed:
                    self._news.clear()
                    await self._news.wait()
        if text not in self._text():
            raise self._failure(f"did not show {text!r}")

    async def ends(self) -> None:
        if await self._child.wait():
            raise self._failure("failed")

    def _text(self) -> str:
        return _STYLE.sub(b"", self._output).decode(errors="replace")

    def _failure(self, how: str) -> Failure:
        shown = " ".join(self._text().split())[-1500:]
        return Failure(f"`{' '.join(self._command)}` {how}:\n{shown}")

    def _read(self) -> None:
        data = b""
        with suppress(OSError):
            data = os.read(self._screen, 1 << 20)
        if not data:
            self._closed = True
            asyncio.get_running_loop().remove_reader(self._screen)
        elif tell := self.on_first_output:
            self.on_first_output = None
            tell()
        self._output += data
        self._news.set()
