"""Word lists from files and URLs, and the `NAME=ANSWERS[,GUESSES]` option that names them."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wordrace.proxies import BadProxy, proxy_for
from wordrace.refusals import BadRequest
from wordrace.rules.languages import spelling_of
from wordrace.rules.spelling import Word
from wordrace.words import (
    LENGTHS,
    ChoiceNeeded,
    Dictionary,
    WordList,
    WordListError,
    build_dictionaries,
)
from wordrace.words.files import ENDINGS, read_at, read_file, split_choices
from wordrace.words.reader import check_size

ANY = "@any"
SILENCE_SECONDS = 10.0
FETCH_SECONDS = 60.0

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")
_NAME_RULE = "1 to 32 of a-z, 0-9, - and _, starting with a letter or digit"
_URL = re.compile(r"https?://", re.IGNORECASE)
_HOW = ENDINGS | {"language": "with --language"}


class FetchError(WordListError):
    """A URL did not deliver its list. It may well do so later."""


@dataclass(frozen=True, repr=False)
class DictionarySpec:
    """`answers` is a file or URL. So is `guesses`, or it is `@NAME`, `@any` or None."""

    name: str
    answers: str
    guesses: str | None = None
    language: str | None = None

    def __repr__(self) -> str:
        sources = ",".join(_label(source) for source in (self.answers, self.guesses) if source)
        return f"<DictionarySpec {self.name}={sources}>"


@dataclass(frozen=True)
class Loaded:
    """A dictionary for each length, and lines that tell the host what was read and skipped."""

    dictionaries: dict[int, Dictionary]
    report: str


def parse_spec(text: str) -> DictionarySpec:
    """Parse `NAME=ANSWERS[,GUESSES]`, or raise `WordListError`."""
    # No message repeats `text`, which may hold a password.
    name, equals, sources = (part.strip() for part in text.partition("="))
    if not equals or "://" in name:
        raise WordListError("Write a dictionary as NAME=ANSWERS[,GUESSES], such as de=words.txt")
    if not _NAME.fullmatch(name):
        raise WordListError(f"The dictionary name {name!r} must be {_NAME_RULE}")
    if f"@{name}" == ANY:
        raise WordListError(f"No dictionary can be called {name!r}: {ANY} means any letters")
    answers, *rest = (source.strip() for source in sources.split(","))
    if len(rest) > 1:
        raise WordListError(f"{name} has more than two sources; write a comma in a URL as %2C")
    guesses = rest[0] if rest else None
    if not answers or answers.startswith("@"):
        raise WordListError(f"{name} needs a file or URL of answers after the =")
    if guesses == "":
        raise WordListError(f"{name} needs a file, a URL, @NAME or {ANY} after the comma")
    if guesses and guesses.startswith("@") and not _NAME.fullmatch(guesses[1:]):
        raise WordListError(f"{name} must borrow from a dictionary whose name is {_NAME_RULE}")
    return DictionarySpec(name, answers, guesses)


def parse_specs(specs: Iterable[str], languages: Iterable[str] = ()) -> list[DictionarySpec]:
    """Parse a server's dictionaries, each with the language that a `NAME=CODE` gives it."""
    parsed = [*map(parse_spec, specs)]
    named = {spec.name: spec for spec in parsed}
    if len(named) < len(parsed):
        raise WordListError("Two --dictionary options have the same name")
    for text in languages:
        name, equals, code = (part.strip() for part in text.partition("="))
        if not equals:
            raise WordListError("Write --language as NAME=CODE, such as class=fr")
        if name not in named:
            raise WordListError(f"--language names {name!r}, but no --dictionary is called that")
        if named[name].language:
            raise WordListError(f"Two --language options name {name}")
        try:
            spelling_of(code)
        except BadRequest as refusal:
            raise WordListError(f"--language {text!r}: {refusal.detail}") from None
        named[name] = replace(named[name], language=code)
    return list(named.values())


def load_spec(spec: DictionarySpec, borrow: Callable[[str, int], Dictionary | None]) -> Loaded:
    """Read the lists of `spec`. `borrow(name, length)` finds the dictionary that `@NAME` means.

    A list that borrows has the lender's language, unless it is given another.
    """
    language, lender = spec.language, None
    if spec.guesses and spec.guesses != ANY and spec.guesses.startswith("@"):
        lender = partial(borrow, spec.guesses[1:])
        if not (lent := next(filter(None, map(lender, LENGTHS)), None)):
            raise WordListError(f"{spec.name} borrows from {spec.guesses}, which is no dictionary")
        language = language or lent.spelling.language
    how = {"language": f"with --language {spec.name}=CODE"}
    answers = read_source(spec.answers, language=language, how=how)
    report = [f"{_label(spec.answers)}: {answers.report(quote=True)}"]
    allowed, spellings = answers.words, answers.spellings
    if spec.guesses and not spec.guesses.startswith("@"):
        guesses = read_source(spec.guesses, language=language, how=how)
        report.append(f"{_label(spec.guesses)}: {guesses.report(quote=True)}")
        if added := len(set(answers.words).difference(guesses.words)):
            report.append(f"Answers added to the guesses: {added:,}")
        allowed = guesses.words
        spellings = {**guesses.spellings, **dict(zip(answers.words, answers.written, strict=True))}
    built = build_dictionaries(
        spec.name,
        answers.words,
        allowed,
        borrow=lender,
        any_letters=spec.guesses == ANY,
        language=language,
        spellings=spellings,
    )
    return Loaded(built, "\n".join([*report, *map(_summary, built.values())]))


def read_source(
    source: str | os.PathLike[str],
    *,
    how: Mapping[str, str] = _HOW,
    secret: bool = False,
    **given: Any,
) -> WordList:
    """Read a file or an http(s) URL. The choices that are `given` win over those that it ends in.

    Raises `WordListError`, or `FetchError` for a failed fetch. If a choice is needed, the message
    says `how` the caller's user makes it, and quotes no word of a `secret` list.
    """
    location, choices = split_choices(os.fspath(source))
    choices |= {name: value for name, value in given.items() if value is not None}
    is_url = _URL.match(location)
    try:
        if "://" in location and not is_url:
            raise WordListError("Only http and https URLs can be read")
        return read_at(location, _download if is_url else read_file, **choices)
    except ChoiceNeeded as error:
        said = (
            f"{error.cause}, as `wordrace words` shows. Choose its {error.choice}"
            if secret
            else str(error)
        )
        way = {**_HOW, **how}[error.choice]
        raise WordListError(f"{_label(location)}: {said}, {way}") from None
    except WordListError as error:
        # A maintenance or sign-in page often comes with status 200, and passes like any outage.
        kind = FetchError if is_url and error.fault else type(error)
        raise kind(f"{_label(location)}: {error}") from None


def read_secret_source(
    source: str, say: Callable[[str], None], language: str | None = None
) -> tuple[Word, ...]:
    """Read a list of words to come. The report goes to a log, so it gives counts and no word."""
    how = {"language": "with a --daily-dictionary in that language"}
    found = read_source(source, language=language, how=how, secret=True)
    if found.skipped:
        counts = "".join(f"; skipped {len(v):,} ({why})" for why, v in found.skipped.items())
        say(f"{_label(source)}: read {len(found.words):,} ({found.form}){counts}.")
    if found.first_row:
        say(f"{_label(source)}: the first row is played. Skip a header with #header=yes.")
    return tuple(Word(word.tiles, word.spelling) for word in found.listed)  # a daily has no clue


def _summary(dictionary: Dictionary) -> str:
    guesses = "any letters" if dictionary.any_letters else f"{len(dictionary.guesses):,}"
    return (
        f"{dictionary.name}, {dictionary.length} letters:"
        f" answers {len(dictionary.answers):,}, guesses {guesses}"
    )


def _label(location: str) -> str:
    """`location` for messages: printable, and without a URL's credentials, query or fragment."""
    scheme, is_url, rest = location.partition("://")
    if is_url:
        # An unescaped password may hold / ? or #, so everything up to the last @ goes. If that @
        # may have been in the query, so does what follows it.
        before, _, after = rest.rpartition("@")
        shown = "…" if re.search("[?#]", before) else re.split("[?#]", after)[0]
        location = f"{scheme}://{shown}"
    return location if location.isprintable() else repr(location)


def _download(url: str) -> bytes:
    import httpx
    from socksio import SOCKSError

    class Routed(httpx.BaseTransport):
        """A redirect may lead to a host that needs another proxy, or none."""

        def handle_request(self, request: httpx.Request) -> httpx.Response:
            once = httpx.Limits(max_keepalive_connections=0)
            way = httpx.HTTPTransport(proxy=proxy_for(str(request.url)), limits=once)
            return way.handle_request(request)

    web = httpx.Client(transport=Routed(), timeout=SILENCE_SECONDS, follow_redirects=True)
    try:
        with web.stream("GET", url) as response:
            if not response.is_success:
                status = response.status_code
                raise FetchError(f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip())
            check_size(int(response.headers.get("content-length", 0)))
            return _gather(response.iter_bytes())
    except WordListError as error:
        raise FetchError(str(error)) from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise WordListError("The URL is not valid") from None
    except httpx.TimeoutException:
        raise FetchError(f"No answer within {SILENCE_SECONDS:g} seconds") from None
    except (httpx.ConnectError, BadProxy) as error:
        raise FetchError(f"Cannot connect: {error}") from None
    except (httpx.HTTPError, SOCKSError) as error:
        # Its message may quote the URL or the other server's bytes.
        raise FetchError(f"The download failed ({type(error).__name__})") from None


def _gather(chunks: Iterator[bytes]) -> bytes:
    deadline = time.monotonic() + FETCH_SECONDS
    data = bytearray()
    for chunk in chunks:
        data += chunk
        check_size(len(data))
        if time.monotonic() > deadline:
            raise FetchError(f"The download took more than {FETCH_SECONDS:g} seconds")
    return bytes(data)
