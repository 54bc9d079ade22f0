"""File systems in memory: one for the tests' files, and small ones that a test can really fill."""

import errno
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest


def folder_in_memory(folder="/dev/shm"):
    """None if it has no room for a whole run, or if programs cannot be run from it."""
    if not os.access(folder, os.W_OK):
        return None
    found = os.statvfs(folder)
    roomy = found.f_bavail * found.f_frsize > 4 * 2**30
    return folder if roomy and not found.f_flag & os.ST_NOEXEC else None


class Disk:
    def __init__(self, holder, folder):
        self.path = Path(f"/proc/{holder}/root{folder}")
        #: SQLite resolves the link in `path`, and so misses the disk. A command that begins with
        #: `enter` finds it at `inside`.
        self.enter = "nsenter", f"--target={holder}", "--user", "--mount", "--preserve-credentials"
        self.inside = folder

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
        yield Disk(holder.pid, folder)
