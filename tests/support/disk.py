"""A small file system that a test can really fill."""

import errno
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest


class Disk:
    def __init__(self, path):
        self.path = path

    @contextmanager
    def full(self):
        filler = self.path / "filler"
        try:
            with filler.open("wb", buffering=0) as file, pytest.raises(OSError) as raised:
                while True:
                    file.write(bytes(2**20))
            assert raised.value.errno == errno.ENOSPC
            yield
        finally:
            filler.unlink()


@contextmanager
def small_disk(folder, megabytes):
    """A tmpfs in a mount namespace of its own, which needs no privilege and leaves no trace."""
    folder.mkdir(parents=True)
    script = f'mount -t tmpfs -o size={megabytes}m disk "$0" && echo mounted && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline() != b"mounted\n":
            pytest.skip("this system allows no user namespaces")
        yield Disk(Path(f"/proc/{holder.pid}/root{folder}"))
