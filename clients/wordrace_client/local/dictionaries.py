"""A server's dictionaries, fetched once for each version."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from cachetools import LRUCache

from wordrace.files import replacing
from wordrace.protocol import Words
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_client.transport.http import Http, segment

_HASH = re.compile(r"[0-9a-f]{8,64}")
_KEPT_IN_MEMORY = 16


class Dictionaries:
    """Looks in memory, among the shipped lists, in `folder`, and only then on the server."""

    def __init__(self, http: Http, folder: Path | None) -> None:
        self._http = http
        self._folder = folder
        self._by_hash: LRUCache[str, Dictionary] = LRUCache(_KEPT_IN_MEMORY)
        self._fetching = asyncio.Lock()

    async def get(self, name: str, length: int | None, hash: str | None) -> Dictionary:
        if hash and hash in self._by_hash:
            return self._by_hash[hash]
        async with self._fetching:
            found = self._by_hash.get(hash) if hash else None
            if hash and not found:
                found = await asyncio.to_thread(self._find, name, length, hash)
            found = found or await self._fetch(name, length, hash)
            return self._by_hash.setdefault(found.hash, found)

    async def _fetch(self, name: str, length: int | None, hash: str | None) -> Dictionary:
        path = f"/v1/dictionaries/{segment(name)}"
        words = await self._http.get(path, Words, length=length, hash=hash)
        await asyncio.to_thread(self._save, words)
        return _dictionary(words)

    def _find(self, name: str, length: int | None, hash: str) -> Dictionary | None:
        if length and length in SHIPPED.get(name, ()) and shipped(name, length).hash == hash:
            return shipped(name, length)
        if path := self._path(hash):
            with suppress(OSError, ValueError):
                saved = _dictionary(msgspec.json.decode(path.read_bytes(), type=Words))
                # Any server may have written under this hash, so the content has to prove it.
                if saved.hash == hash:
                    return saved
        return None

    def _save(self, words: Words) -> None:
        if path := self._path(words.hash):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as draft:
                    draft.write(msgspec.json.encode(words))

    def _path(self, hash: str) -> Path | None:
        if self._folder is None or not _HASH.fullmatch(hash):
            return None
        return self._folder / "dictionaries" / f"{hash}.json"


def _dictionary(words: Words) -> Dictionary:
    answers, guesses = tuple(words.answers), tuple(words.guesses)
    return Dictionary(
        words.name,
        words.length,
        answers,
        guesses,
        words.any_letters,
        words.letters,
        words.spelling,
        words.spellings,
        words.salt,
    )
