"""Routes of word lists."""

import asyncio
import gzip
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from litestar import MediaType, Response, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody, QueryParameter

from wordrace.protocol import Alphabet, CheckedEntries, DictionaryInfo, Draft, WordReport, Words
from wordrace.protocol.lists import MAX_LIST_BODY_BYTES
from wordrace.refusals import BadRequest, NotFound, refusal_for
from wordrace.validation import unknown_field
from wordrace.words import Dictionary
from wordrace_server.api.call import MAYBE_TOKEN, TOKEN, Call
from wordrace_server.api.problems import problems
from wordrace_server.services.words import pasted

Length = Annotated[int | None, QueryParameter(ge=2, le=15, description="Tiles in a word")]
Hash = Annotated[str | None, QueryParameter(description="A game's `dictionary_hash`")]
Column = Annotated[str | None, QueryParameter(description="A number, a heading or `all`")]
Language = Annotated[str | None, QueryParameter(description="A language's code, or `none`")]
Header = Annotated[bool | None, QueryParameter(description="Whether the first row is a header")]
Sheet = Annotated[str | None, QueryParameter(description="A sheet's number or name")]


async def _find(request: Call, name: str, length: int | None, hash: str | None) -> Dictionary:
    for unknown in set(request.query_params) - {"length", "hash"}:
        raise unknown_field(unknown)
    dictionaries = request.node.dictionaries
    if hash is not None:
        dictionary = await dictionaries.by_hash(hash, name)
        if length not in (None, dictionary.length):
            raise NotFound(
                "The word list with that hash has words of {length} letters",
                reason="hash_of_other_length",
                length=dictionary.length,
            )
        return dictionary
    try:
        return await dictionaries.current(name, length, (await request.reader()).id)
    except BadRequest as refusal:
        raise refusal_for(
            NotFound.code, refusal.detail, None, refusal.reason, refusal.params
        ) from None


@get("/v1/dictionaries", responses=problems())
async def list_dictionaries(request: Call) -> list[DictionaryInfo]:
    """What anybody's new game may ask for."""
    return await request.node.dictionaries.listing()


@get(
    "/v1/dictionaries/{name:str}",
    security=MAYBE_TOKEN,
    responses=problems(403, 404) | {304: ResponseSpec(None, description="Not modified")},
)
async def read_dictionary(
    request: Call, name: FromPath[str], length: Length = None, hash: Hash = None
) -> Response[Words]:
    """The answers, and every allowed guess. A player's own list needs that player's token."""
    dictionary = await _find(request, name, length, hash)
    await request.node.dictionaries.require_owner(dictionary, (await request.reader()).id)
    etag = f'"{dictionary.hash}"'
    headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    body: Any = b""
    if etag in request.headers.get("if-none-match", ""):
        return Response(body, status_code=304, headers=headers)
    if compress := "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    body = await asyncio.to_thread(_encoded, name, dictionary, compress)
    return Response(body, headers=headers, media_type=MediaType.JSON)


@get("/v1/dictionaries/{name:str}/alphabet", security=MAYBE_TOKEN, responses=problems(404))
async def read_alphabet(
    request: Call, name: FromPath[str], length: Length = None, hash: Hash = None
) -> Alphabet:
    """The letters, laid out as a keyboard, and how typed text becomes them."""
    return await asyncio.to_thread(_alphabet, await _find(request, name, length, hash))


@post(
    "/v1/word-lists",
    status_code=200,
    security=TOKEN,
    responses=problems(),
    request_max_body_size=pasted.MAX_LIST_BYTES,
    opt={"any_body": True},
)
async def read_word_list(
    request: Call,
    column: Column = None,
    language: Language = None,
    header: Header = None,
    sheet: Sheet = None,
) -> WordReport:
    """Read the file or text in the body, to see what a match would get. Nothing is stored."""
    await request.player()
    data: bytes | str = await request.file()
    if request.content_type[1].get("charset", "").lower() == "utf-8":
        # Pasted text. If the label is untrue, as some programs' is, it is a file like any other.
        with suppress(UnicodeDecodeError):
            data = (await request.file()).decode()
    return await asyncio.to_thread(
        pasted.report, data, column=column, language=language, header=header, sheet=sheet
    )


@post(
    "/v1/word-lists/check",
    status_code=200,
    security=TOKEN,
    responses=problems(),
    request_max_body_size=MAX_LIST_BODY_BYTES,
)
async def check_word_list(request: Call, data: JSONBody[Draft]) -> CheckedEntries:
    """See which words and clues need mending. Nothing is stored."""
    await request.player()
    return await asyncio.to_thread(pasted.check, data)


@lru_cache(maxsize=8)
def _encoded(name: str, dictionary: Dictionary, compress: bool) -> bytes:
    answers, guesses = list(dictionary.answers), list(dictionary.guesses)
    words = Words(
        name,
        dictionary.length,
        dictionary.hash,
        dictionary.any_letters,
        answers,
        guesses,
        dictionary.letters,
        dictionary.spelling,
        dict(dictionary.spellings),
        dictionary.salt,
    )
    body = msgspec.json.encode(words)
    return gzip.compress(body, 5) if compress else body


def _alphabet(dictionary: Dictionary) -> Alphabet:
    rows = [list(row) for row in dictionary.keyboard]
    return Alphabet(list(dictionary.alphabet), rows, dictionary.spelling)


ROUTES = [list_dictionaries, read_dictionary, read_alphabet, read_word_list, check_word_list]
