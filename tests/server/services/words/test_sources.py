import contextlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from wordrace.words import SHIPPED, WordListError, shipped
from wordrace_cli.main import main
from wordrace_server.services.words import sources as word_sources
from wordrace_server.services.words.sources import (
    DictionarySpec,
    FetchError,
    load_spec,
    parse_spec,
    read_source,
)


class Lists(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.send_response({"/moved": 302, "/missing": 404}.get(path, 200))
        self.send_header("Location", "/words")
        if size := {"/huge": 60_000_000, "/cut": 999}.get(path):
            self.send_header("Content-Length", size)
        self.end_headers()
        self.wfile.write(b"<html>Sign in</html>" if path == "/page" else b"crane\nslate\n")
        with contextlib.suppress(OSError):
            for _ in range(60 if path == "/stream" else 0):
                self.wfile.write(b"a" * 1_000_000)
            for _ in range(200 if path == "/drip" else 0):
                self.wfile.write(b"a")
                time.sleep(0.01)

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Lists) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://ada:hunter2@127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.txt").write_text("Week 3\n\nzorpy\nnecessary\n")
    return tmp_path


def borrow(name, length):
    return shipped(name, length) if length in SHIPPED.get(name, ()) else None


def refusal(source):
    with pytest.raises(WordListError) as caught:
        read_source(source)
    assert "hunter2" not in str(caught.value)
    return caught.value


@pytest.mark.parametrize("path", ["/words", "/moved"])
def test_a_url_is_read(site, path):
    assert read_source(site + path).words == ("crane", "slate")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "HTTP 404 Not Found"),
        ("/cut", "download failed"),
        ("/page", "HTML"),
        ("/huge", "larger than 50 MB"),
        ("/stream", "larger than 50 MB"),
    ],
)
def test_a_url_that_delivers_no_list(site, path, cause):
    error = refusal(f"{site}{path}?key=hunter2")
    assert type(error) is FetchError
    assert cause in str(error)
    assert f"{path}: " in str(error)


def test_a_server_that_is_down_or_silent(monkeypatch):
    monkeypatch.setattr(word_sources, "SILENCE_SECONDS", 0.1)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port.getsockname()[1]}/"
        with pytest.raises(FetchError, match="Cannot connect"):
            read_source(url)
        port.listen()
        with pytest.raises(FetchError, match="No answer"):
            read_source(url)


def test_a_download_that_drips_is_given_up(site, monkeypatch):
    monkeypatch.setattr(word_sources, "FETCH_SECONDS", 0.05)
    with pytest.raises(FetchError, match="took more than"):
        read_source(f"{site}/drip")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("absent.txt", "absent.txt: No such file"),
        (".", "directory"),
        ("ftp://ada:hunter2@127.0.0.1/words", "Only http and https"),
        ("http://ada:hunter2@127.0.0.1:port/words", "URL is not valid"),
    ],
)
def test_a_mistaken_source_is_not_a_failed_fetch(source, cause):
    error = refusal(source)
    assert type(error) is WordListError
    assert cause in str(error)


def test_a_file_over_the_limit_is_refused(folder):
    with (folder / "big.txt").open("wb") as file:
        file.truncate(50_000_001)
    assert "larger than 50 MB" in str(refusal(folder / "big.txt"))


def test_specs():
    assert parse_spec("de=a.txt") == DictionarySpec("de", "a.txt", None)
    assert parse_spec("week-3=a.txt,@en") == DictionarySpec("week-3", "a.txt", "@en")
    spec = parse_spec("x=http://127.0.0.1/a?key=hunter2,b.txt")
    assert (spec.answers, spec.guesses) == ("http://127.0.0.1/a?key=hunter2", "b.txt")
    assert "hunter2" not in repr(spec)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words.txt", "NAME=ANSWERS"),
        ("http://ada:hunter2@127.0.0.1/a?b=c", "NAME=ANSWERS"),
        ("De=a", "a-z"),
        ("x" * 33 + "=a", "1 to 32"),
        ("any=a", "any letters"),
        ("de=", "answers"),
        ("de=@en", "answers"),
        ("de=a,", "after the comma"),
        ("de=a,@", "borrow"),
        ("de=a,b,c", "%2C"),
    ],
)
def test_bad_specs(text, cause):
    with pytest.raises(WordListError, match=cause) as caught:
        parse_spec(text)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("guesses", "allowed"),
    [
        ("", ["zorpy"]),
        (",{site}/words", ["zorpy", "crane"]),
        (",@en", ["zorpy", "crane", "adieu"]),
        (",@any", ["zorpy", "crane", "adieu", "qqqqq"]),
    ],
)
def test_where_guesses_come_from(site, guesses, allowed):
    loaded = load_spec(parse_spec("week=week.txt" + guesses.format(site=site)), borrow)
    assert list(loaded.dictionaries) == [5, 9]
    five = loaded.dictionaries[5]
    assert (five.name, five.answers) == ("week", ("zorpy",))
    assert [word for word in ["zorpy", "crane", "adieu", "qqqqq"] if word in five] == allowed
    assert "'Week 3'" in loaded.report
    assert "hunter2" not in loaded.report


def test_borrowing_from_an_unknown_dictionary_is_refused():
    with pytest.raises(WordListError, match="@eng, which is no dictionary"):
        load_spec(parse_spec("week=week.txt,@eng"), borrow)


def test_the_words_command():
    run = CliRunner().invoke
    assert "Read 2 words" in run(main, ["words", "week.txt"]).stdout
    assert run(main, ["words", "week.txt", "--list"]).stdout == "zorpy\nnecessary\n"
    failed = run(main, ["words", "absent.txt"])
    assert failed.exit_code == 1
    assert failed.stderr == "Error: absent.txt: No such file or directory\n"
