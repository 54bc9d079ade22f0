"""A pytest plugin: a traceback in a server's log fails the test during which it was written."""

import pytest

from tests.support.waiting import until

_watched = set()


class Log:
    """What a process writes to `path`. Each traceback in it is reported once."""

    def __init__(self, path):
        self.path = path
        self._read = 0

    def watch(self):
        _watched.add(self)

    def new_tracebacks(self):
        """The whole lines since the last call, if they hold a traceback."""
        with self.path.open("rb") as file:
            file.seek(self._read)
            lines = file.read().rpartition(b"\n")[0]
        self._read += len(lines)
        return lines.decode(errors="replace") if b"Traceback" in lines else ""

    def expect_traceback(self):
        return until(self.new_tracebacks, what=f"a traceback in {self.path}")


def _report(logs):
    found = ((log.path, log.new_tracebacks()) for log in logs if log.path.exists())
    return "\n".join(f"A server logged a traceback in {at}:\n{text}" for at, text in found if text)


def _checked(logs):
    """Wraps one phase of a test. If that fails by itself, the traceback is likely the cause."""
    try:
        result = yield
    except BaseException as failure:
        if report := _report(logs()):
            failure.add_note(report)
        raise
    if report := _report(logs()):
        pytest.fail(report, pytrace=False)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    def logs():
        # A client command starts a server by itself, which logs to its data directory.
        home = item.funcargs.get("tmp_path")
        return [*_watched, *map(Log, home.rglob("server.log") if home else ())]

    return (yield from _checked(logs))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown():
    return (yield from _checked(lambda: list(_watched)))
