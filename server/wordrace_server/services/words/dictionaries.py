"""Word lists are stored by content hash, so nodes agree and a game keeps the list it began with."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cachetools import LRUCache

from wordrace.protocol import DictionaryInfo
from wordrace.refusals import BadRequest, NotFound, Unavailable
from wordrace.rules import LANGUAGES, Game, Spelling, spelling_of
from wordrace.rules.spelling import PLAIN
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import EDITION, OFFERS, WORDS, Edition, StoredWords

USUAL_LENGTH = 5
#: A name is offered for this long after the last node that is set up with it has stopped.
OFFER_MS = 60_000
_KEPT_IN_MEMORY = 32


class Dictionaries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._editions: dict[str, Edition] = {}
        self._loaded: LRUCache[str, Dictionary] = LRUCache(_KEPT_IN_MEMORY)
        self._loading = asyncio.Lock()
        self._stored: set[str] = set()

    async def listing(self) -> list[DictionaryInfo]:
        await self.refresh()
        infos = {
            n: DictionaryInfo(n, list(sizes), USUAL_LENGTH, LANGUAGES[n].language)
            for n, sizes in SHIPPED.items()
        }
        for name, edition in self._editions.items():
            infos[name] = DictionaryInfo(
                name, sorted(edition.hashes), edition.default_length, edition.language
            )
        return list(infos.values())

    def is_offered(self, name: str) -> bool:
        """As far as this node last heard."""
        return name in SHIPPED or name in self._editions

    async def lengths(self, name: str) -> list[int]:
        """The lengths that a new game can have. `BadRequest` if the name is not offered."""
        if name not in SHIPPED:
            await self.refresh()
        if edition := self._editions.get(name):
            return sorted(edition.hashes)
        if name not in SHIPPED:
            raise BadRequest(
                "There is no such dictionary here. This server has: {names}",
                reason="no_such_dictionary",
                names=sorted({*SHIPPED, *self._editions}),
            )
        return list(SHIPPED[name])

    async def spelling(self, name: str) -> Spelling:
        """The rule of a new game's words, without loading them."""
        await self.lengths(name)
        edition = self._editions.get(name)
        return spelling_of(edition.language if edition else name)

    async def current(self, name: str, length: int | None) -> Dictionary:
        """The list that a new game gets, safely in Redis. `BadRequest` if none is offered."""
        lengths = await self.lengths(name)
        if edition := self._editions.get(name):
            length = _offered(name, length or edition.default_length, lengths)
            return await self.by_hash(edition.hashes[length], name)
        dictionary = shipped(name, _offered(name, length or USUAL_LENGTH, lengths))
        await self._keep(dictionary)
        return self._loaded.setdefault(dictionary.hash, dictionary)

    async def with_any_letters(
        self,
        name: str,
        length: int,
        base: Dictionary | None,
        letters: Iterable[str],
        spelling: Spelling,
    ) -> Dictionary:
        """`base`, or an empty list, in which any string of these letters is a guess too."""
        hash = base.hash if base else None
        words = StoredWords((), (), True, tuple(sorted(letters)), length, hash, _stored(spelling))
        dictionary = _opened(name, words, base)
        await self._keep(dictionary, words)
        return dictionary

    async def of(self, game: Game) -> Dictionary:
        try:
            return self._loaded[game.dictionary_hash]
        except KeyError:
            return await self._fetch_for(game)

    async def _fetch_for(self, game: Game) -> Dictionary:
        try:
            return await self.by_hash(game.dictionary_hash, game.settings.dictionary)
        except NotFound:
            raise Unavailable(
                "The word list of this game is missing from the server", reason="words_missing"
            ) from None

    async def by_hash(self, hash: str, name: str) -> Dictionary:
        if dictionary := self._loaded.get(hash):
            return dictionary
        async with self._loading:
            return await self._load(hash, name)

    async def publish(self, name: str, by_length: Mapping[int, Dictionary]) -> None:
        """Make these lists what `name` means on every node."""
        for dictionary in by_length.values():
            await self._keep(dictionary)
        fullest = max(by_length, key=lambda length: len(by_length[length].answers))
        edition = Edition(
            {length: dictionary.hash for length, dictionary in by_length.items()},
            USUAL_LENGTH if USUAL_LENGTH in by_length else fullest,
            by_length[fullest].spelling.language,
        )

        async def put(change: Change) -> None:
            await change.read(EDITION, name)
            change.put(EDITION, name, edition)

        await self._store.update(put)

    async def stored(self, name: str) -> dict[int, Dictionary]:
        """What was last published as `name`, if anything."""
        edition = await self._store.read(EDITION, name)
        hashes = edition.hashes if edition else {}
        return {length: await self.by_hash(hash, name) for length, hash in hashes.items()}

    async def offer(self, names: list[str], for_ms: int = OFFER_MS) -> None:
        if names:
            await OFFERS.hold(self._store, names, self._store.now() + for_ms)

    async def refresh(self) -> None:
        offered = await OFFERS.held(self._store)
        self._editions = await self._store.read_each(EDITION, sorted(offered))

    def forget_what_is_stored(self) -> None:
        """Redis may have been replaced, so check again before the next game."""
        self._stored.clear()

    async def _load(self, hash: str, name: str) -> Dictionary:
        if hash not in self._loaded:
            valid = hash.isascii() and hash.isalnum()
            words = await self._store.read(WORDS, hash) if valid else None
            if words is None:
                raise NotFound("No word list has that hash", reason="no_such_hash")
            if words.letters:
                base = await self._load(words.base, name) if words.base else None
                self._loaded[hash] = _opened(name, words, base)
            else:
                self._loaded[hash] = await asyncio.to_thread(_unpack, name, words)
        return self._loaded[hash]

    async def _keep(self, dictionary: Dictionary, words: StoredWords | None = None) -> None:
        async def store(change: Change) -> None:
            if not await self._store.existing(WORDS, [dictionary.hash]):
                change.put(WORDS, dictionary.hash, words or _packed(dictionary))

        if dictionary.hash not in self._stored:
            await self._store.update(store)
            self._stored.add(dictionary.hash)


def _stored(spelling: Spelling) -> Spelling | None:
    return spelling if spelling.language else None


def _packed(dictionary: Dictionary) -> StoredWords:
    return StoredWords(
        dictionary.answers,
        dictionary.guesses,
        dictionary.any_letters,
        spelling=_stored(dictionary.spelling),
        spellings=dict(dictionary.spellings),
    )


def _unpack(name: str, words: StoredWords) -> Dictionary:
    return Dictionary.of(
        name,
        words.answers,
        words.guesses,
        words.any_letters,
        spelling=words.spelling or PLAIN,
        spellings=words.spellings,
    )


def _opened(name: str, words: StoredWords, base: Dictionary | None) -> Dictionary:
    listed = base or Dictionary(name, words.length, (), (), spelling=words.spelling or PLAIN)
    return replace(listed, name=name, any_letters=True, letters=words.letters)


def _offered(name: str, length: int, lengths: list[int]) -> int:
    if length not in lengths:
        raise BadRequest(
            "The dictionary {name} has only words of length {lengths}",
            reason="no_such_length",
            name=name,
            lengths=lengths,
        )
    return length
