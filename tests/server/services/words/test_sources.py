import contextlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wordrace.words import SHIPPED, WordListError, shipped
from wordrace_server.services.words import sources as word_sources
from wordrace_server.services.words.sources import (
    DictionarySpec,
    FetchError,
    load_spec,
    parse_spec,
    parse_specs,
    read_secret_source,
    read_source,
)

CARDS = "English,Spanish\nhouse,perro\nwater,fuego\n"


class Lists(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.send_response({"/moved": 302, "/missing": 404}.get(path, 200))
        self.send_header("Location", "/words")
        if size := {"/huge": 60_000_000, "/cut": 999}.get(path):
            self.send_header("Content-Length", size)
        self.end_headers()
        pages = {"/page": b"<html>Sign in</html>", "/cards": CARDS.encode()}
        self.wfile.write(pages.get(path, b"crane\nslate\n"))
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
    (tmp_path / "cards.csv").write_text(CARDS)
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


def test_each_source_of_a_dictionary_chooses_its_own_column(site):
    spec = parse_spec(f"es=cards.csv#column=Spanish,{site}/cards?key=hunter2#column=1")
    loaded = load_spec(spec, borrow)
    assert loaded.dictionaries[5].answers == ("fuego", "perro")
    assert loaded.dictionaries[5].guesses == ("fuego", "house", "perro", "water")
    assert "Warning" not in loaded.report


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("house,perro\nwater,fuego", "or all, by ending the list's name with #column=CHOICE"),
        ("Animals\ndog\nhorse\nmouse", "by ending the list's name with #header=yes or #header=no"),
        ("größe\ngrüße", "such as de, or none .* with --language own=CODE"),
    ],
)
def test_a_dictionary_that_needs_a_choice_says_how_to_make_it(tmp_path, text, said):
    (tmp_path / "own.txt").write_text(text, "utf-8")
    with pytest.raises(WordListError, match=said):
        load_spec(parse_spec("own=own.txt"), borrow)


def test_a_dictionary_that_is_given_no_language_is_the_one_that_it_always_was(tmp_path):
    (tmp_path / "own.txt").write_text("Élève\nécole\necole\nｃｒａｎｅ", "utf-8")
    [spec] = parse_specs(["own=own.txt#header=no"], ["own=none"])
    assert load_spec(spec, borrow).dictionaries[5].hash == "616f338a717d6daf186d56278514183f"


def test_a_wrong_column_of_a_url_is_not_an_outage(site):
    error = refusal(f"{site}/cards#column=French")
    assert type(error) is WordListError
    assert "nothing in column 'french'" in str(error)


def test_a_played_first_row_of_words_to_come_is_mentioned_and_not_named(tmp_path):
    (path := tmp_path / "days.txt").write_text("house\nwater\n")
    said = []
    read_secret_source(str(path), said.append)
    assert said == [f"{path}: the first row is played. Skip a header with #header=yes."]


def test_the_report_on_words_to_come_names_none_of_them():
    said = []
    days = read_secret_source("cards.csv#column=1", said.append)
    assert [(word.tiles, word.clue) for word in days] == [("house", None), ("water", None)]
    assert "skipped 1 (title, header or total)" in said[0]
    with pytest.raises(WordListError, match="#column=") as caught:
        read_secret_source("cards.csv", said.append)
    said.append(str(caught.value))
    assert not any(word in "".join(said) for word in ("house", "water", "perro", "fuego"))
