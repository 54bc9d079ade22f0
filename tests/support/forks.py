"""`wordrace` as a process of its own, forked from one that has already imported the libraries.

Those imports are most of what a command or a short-lived server costs. The slow tests pay for
them, so that they also show that each command imports what it needs.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait

WORDRACE = (sys.executable, "-m", "wordrace_cli")
#: Whether the test that is running may have forks. tests/conftest.py sets it.
allowed = False

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        "wordrace_cli.commands.admin",
        "wordrace_cli.commands.play",
        "wordrace_client.client",
        "wordrace_server.local_redis.embedded",
        "wordrace_server.starting.serving",
        "httpcore",
    ]
)
#: Starting one fork polls all the others, and an exit status can be read only once.
_turn = threading.Lock()


def launch(command, **options):
    """`subprocess.Popen`, with all three streams given. Its pipes carry text."""
    if allowed and tuple(command[: len(WORDRACE)]) == WORDRACE:
        return _Fork(command[len(WORDRACE) :], **options)
    return subprocess.Popen(command, encoding="utf-8", **options)


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, env, stdin, stdout, stderr):
        self.args = arguments
        with ExitStack() as stack:
            self.stdin, reads = _ends(stack, stdin, "w")
            self.stdout, writes = _ends(stack, stdout, "r")
            merged = stderr == subprocess.STDOUT
            self.stderr, errors = (None, writes) if merged else _ends(stack, stderr, "r")
            self._process = _context.Process(
                target=_run, args=(arguments, env, [reads, writes, errors])
            )
            with _turn:
                self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pipe in filter(None, (self.stdin, self.stdout, self.stderr)):
            pipe.close()
        self.wait()

    def poll(self):
        with _turn:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if not wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def communicate(self, input="", timeout=None):
        def write():
            with suppress(BrokenPipeError), self.stdin:
                self.stdin.write(input)

        with ThreadPoolExecutor() as pool:
            pool.submit(write)
            output = [pipe and pool.submit(pipe.read) for pipe in (self.stdout, self.stderr)]
            try:
                self.wait(timeout)
            finally:
                self.kill()  # or its readers would never end
        return [text and text.result() for text in output]

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ends(stack, stream, mode):
    """Our end of a stream, if it is a pipe, and the fork's. A `Connection` carries a descriptor."""
    if stream != subprocess.PIPE:
        return None, stack.enter_context(Connection(os.dup(stream.fileno())))
    ours, theirs = os.pipe()[:: 1 if mode == "r" else -1]
    return os.fdopen(ours, mode, encoding="utf-8"), stack.enter_context(Connection(theirs))


def _run(arguments, env, streams):
    from wordrace_cli.main import main

    gc.freeze()  # or its first collection would copy every page that it shares
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
    for stream in streams:
        stream.close()
    sys.stdin = os.fdopen(0, encoding="utf-8")
    sys.stdout = os.fdopen(1, "w", encoding="utf-8")
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.argv = ["wordrace", *arguments]
    main(prog_name="wordrace")
