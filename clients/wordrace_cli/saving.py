"""Where an output option writes. It replaces a file of its own kind, and no other unless forced."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click

from wordrace_cli.output import tell

force_option = click.option(
    "--force", is_flag=True, help="Replace a file that holds something else."
)

_OPENING_BYTES = 2**16


@dataclass(frozen=True)
class Kind:
    """What one option writes."""

    called: str
    opening: str
    """A pattern for how such a file begins, in any format and from any release.

    A workbook is taken to begin with its properties, which say who saved it last.
    """


@dataclass(frozen=True)
class Destination:
    """A file, a pipe, or standard output for `-`. Making one refuses what could not be saved."""

    name: str
    kind: Kind
    force: bool = False

    def __post_init__(self) -> None:
        with self._explained("written"):
            self._check()

    def __str__(self) -> str:
        return click.format_filename(self.name)

    @property
    def is_stdout(self) -> bool:
        return self.name in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")

    @property
    def file(self) -> Path | None:
        """The ordinary file that is meant, through any links. It need not exist yet."""
        path = Path(self.name)
        # /dev/stderr may lead to a file, but one that the shell has open and goes on writing to.
        if self.is_stdout or str(path.parent) in ("/dev", "/dev/fd", "/proc/self/fd"):
            return None
        return None if path.exists() and not path.is_file() else Path(os.path.realpath(path))

    def write(self, data: bytes) -> None:
        """A failure leaves the old file whole."""
        from wordrace.files import replacing

        if self.is_stdout and sys.stdout.isatty():
            for line in data.decode("utf-8-sig", "replace").splitlines():
                tell(line)
        elif (file := self.file) is None:
            with self.appending() as append:
                append(data)
        else:
            with self._explained("written"):
                self._check()  # A long run leaves time for another file to take the name.
                with replacing(file) as draft:
                    draft.write(data)
                    if sys.platform != "win32":
                        os.fchmod(draft.fileno(), _permissions(file))

    def earlier(self) -> bytes:
        """What the file holds, if that is of its own kind."""
        with self._explained("read"):
            file = self.file
            return file.read_bytes() if file and file.exists() and self._is_own(file) else b""

    @contextmanager
    def appending(self, keep: int = 0) -> Iterator[Callable[[bytes], None]]:
        """For a record that grows, and is written at once. A file is first cut to `keep` bytes."""
        with self._explained("written"):
            stream = sys.stdout.buffer if self.is_stdout else Path(self.name).open("ab")  # noqa: SIM115
            if self.file:
                stream.truncate(keep)

        def append(data: bytes) -> None:
            with self._explained("written"):
                stream.write(data)
                stream.flush()

        try:
            yield append
        finally:
            if not self.is_stdout:
                with suppress(OSError):  # `append` has reported it.
                    stream.close()

    def _check(self) -> None:
        path, file = Path(self.name), self.file
        if self.is_stdout:
            return
        if path.is_dir() or self.name.endswith(("/", os.sep)):
            raise self._refusal("written", "that is a folder, so add a file's name")
        if file and not file.parent.is_dir():
            raise self._refusal("written", "there is no such folder")
        needed = [file.parent, *filter(os.path.lexists, [file])] if file else [path]
        if not all(os.access(each, os.W_OK) for each in needed):
            raise self._refusal("written", "permission denied")
        if file and file.exists() and not self.force and not self._is_own(file):
            raise click.ClickException(
                f"{self} already exists, and is not {self.kind.called}."
                " Name another file, or add --force to replace it."
            )

    def _is_own(self, file: Path) -> bool:
        import zlib
        from zipfile import BadZipFile, ZipFile

        with file.open("rb") as old:
            first = old.read(_OPENING_BYTES)
            with suppress(BadZipFile, KeyError, RuntimeError, zlib.error), ZipFile(old) as workbook:
                first = workbook.open("docProps/core.xml").read(_OPENING_BYTES) or first
        opening = first.decode("utf-8-sig", "replace")
        return not opening or bool(re.match(self.kind.opening, opening))

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise  # As after `| head`. Click ends quietly.
        except OSError as error:
            raise self._refusal(verb, error.strerror) from None

    def _refusal(self, verb: str, cause: str | None) -> click.ClickException:
        return click.ClickException(f"{self} cannot be {verb}: {cause}")


def _permissions(file: Path) -> int:
    """Those that it has, or else those of any new file."""
    if file.exists():
        return stat.S_IMODE(file.stat().st_mode)
    os.umask(umask := os.umask(0o077))
    return 0o666 & ~umask
