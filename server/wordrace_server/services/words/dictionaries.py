"""Word lists are stored by content hash, so nodes agree and a game keeps the list it began with."""

import asyncio
from collections import OrderedDict
from collections.abc import Mapping

from wordrace.protocol import DictionaryInfo
from wordrace.refusals import BadRequest, NotFound, Unavailable
from wordrace.rules import Game
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_server.services.context import Context
from wordrace_server.store.commits import Attempts, Commit
from wordrace_server.store.documents import ABSENT
from wordrace_server.store.records import EDITION, WORDS, Edition, StoredWords

USUAL_LENGTH = 5
#: A name is offered for this long after the last node that is set up with it has stopped.
OFFER_MS = 60_000
_KEPT_IN_MEMORY = 32


class Dictionaries:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._offers = context.keys.of("offers", "")
        self._editions: dict[str, Edition] = {}
        self._loaded: OrderedDict[str, Dictionary] = OrderedDict()
        self._loading = asyncio.Lock()
        self._stored: set[str] = set()

    async def listing(self) -> list[DictionaryInfo]:
        await self.refresh()
        infos = {n: DictionaryInfo(n, list(sizes), USUAL_LENGTH) for n, sizes in SHIPPED.items()}
        for name, edition in self._editions.items():
            infos[name] = DictionaryInfo(name, sorted(edition.hashes), edition.default_length)
        return list(infos.values())

    async def current(self, name: str, length: int | None) -> Dictionary:
        """The list that a new game gets, safely in Redis. `BadRequest` if none is offered."""
        if name not in SHIPPED:
            await self.refresh()
        if edition := self._editions.get(name):
            length = _offered(name, length or edition.default_length, sorted(edition.hashes))
            return await self.by_hash(edition.hashes[length], name)
        if name not in SHIPPED:
            names = ", ".join(sorted({*SHIPPED, *self._editions}))
            raise BadRequest(f"There is no such dictionary here. This server has: {names}")
        dictionary = shipped(name, _offered(name, length or USUAL_LENGTH, list(SHIPPED[name])))
        await self._keep(dictionary)
        return self._remember(dictionary)

    async def of(self, game: Game) -> Dictionary:
        if dictionary := self._loaded.get(game.dictionary_hash):
            return dictionary
        try:
            return await self.by_hash(game.dictionary_hash, game.settings.dictionary)
        except NotFound:
            raise Unavailable("The word list of this game is missing from the server") from None

    async def by_hash(self, hash: str, name: str) -> Dictionary:
        if dictionary := self._loaded.get(hash):
            return self._remember(dictionary)
        async with self._loading:
            if hash not in self._loaded:
                valid = hash.isascii() and hash.isalnum()
                words = (await self._store.read(WORDS, hash)).value if valid else None
                if words is None:
                    raise NotFound("No word list has that hash")
                self._remember(await asyncio.to_thread(_unpack, name, words))
            return self._loaded[hash]

    async def publish(self, name: str, by_length: Mapping[int, Dictionary]) -> None:
        """Make these lists what `name` means on every node."""
        for dictionary in by_length.values():
            await self._keep(dictionary)
        fullest = max(by_length, key=lambda length: len(by_length[length].answers))
        edition = Edition(
            {length: dictionary.hash for length, dictionary in by_length.items()},
            USUAL_LENGTH if USUAL_LENGTH in by_length else fullest,
        )
        async for commit in Attempts():
            key, stamp, _ = await self._store.read(EDITION, name)
            commit.put(key, stamp, edition)
            if await self._store.commit(commit):
                return

    async def stored(self, name: str) -> dict[int, Dictionary]:
        """What was last published as `name`, if anything."""
        edition = (await self._store.read(EDITION, name)).value
        hashes = edition.hashes if edition else {}
        return {length: await self.by_hash(hash, name) for length, hash in hashes.items()}

    async def offer(self, names: list[str], for_ms: int = OFFER_MS) -> None:
        until = self._context.now() + for_ms
        await self._store.shards.call_each([("ZADD", self._offers, "GT", until, n) for n in names])

    async def refresh(self) -> None:
        offered = await self._store.call("ZRANGEBYSCORE", self._offers, self._context.now(), "+inf")
        names = sorted(name.decode() for name in offered)
        editions = await self._store.read_each(EDITION, names)
        self._editions = {n: e.value for n, e in zip(names, editions, strict=True) if e.value}

    def forget_what_is_stored(self) -> None:
        """Redis may have been replaced, so check again before the next game."""
        self._stored.clear()

    async def _keep(self, dictionary: Dictionary) -> None:
        if dictionary.hash in self._stored:
            return
        key = self._context.keys.of(WORDS.name, dictionary.hash)
        if not await self._store.call("EXISTS", key):
            words = StoredWords(dictionary.answers, dictionary.guesses, dictionary.any_letters)
            commit = Commit()
            commit.put(key, ABSENT, words)
            await self._store.commit(commit)
        self._stored.add(dictionary.hash)

    def _remember(self, dictionary: Dictionary) -> Dictionary:
        kept = self._loaded.setdefault(dictionary.hash, dictionary)
        self._loaded.move_to_end(dictionary.hash)
        if len(self._loaded) > _KEPT_IN_MEMORY:
            self._loaded.popitem(last=False)
        return kept


def _unpack(name: str, words: StoredWords) -> Dictionary:
    return Dictionary.of(name, words.answers, words.guesses, words.any_letters)


def _offered(name: str, length: int, lengths: list[int]) -> int:
    if length not in lengths:
        raise BadRequest(f"The length of a word in {name} can be {', '.join(map(str, lengths))}")
    return length
