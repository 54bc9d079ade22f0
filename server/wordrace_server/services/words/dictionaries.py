"""Word lists are stored by content hash, so nodes agree and a game keeps the list it began with.

A name such as `file-week3` is one player's own: it is not listed, and means nothing to others.
Its hash is in the views of its games, so each list of that kind has its owner stored beside it.
"""

import asyncio
import itertools
import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from cachetools import LRUCache

from wordrace.protocol import DictionaryInfo
from wordrace.refusals import BadRequest, Forbidden, NotFound, Unavailable
from wordrace.rules import LANGUAGES, Game, Spelling, spelling_of
from wordrace.rules.spelling import PLAIN
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    EDITION,
    FILES,
    OFFERS,
    PLAYER,
    WORDS,
    WORDS_OWNER,
    Edition,
    Files,
    StoredWords,
)

USUAL_LENGTH = 5
#: A name is offered for this long after the last node that is set up with it has stopped.
OFFER_MS = 60_000
OWN_PREFIX = "file-"
_KEPT_IN_MEMORY = 32
_FILES_KEPT = 100
_LONGEST_NAME = 32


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

    async def lengths(self, name: str, player: str | None = None) -> list[int]:
        """The lengths that a new game can have. `BadRequest` if the name is not offered."""
        if name not in SHIPPED:
            await self.refresh()
        if edition := await self._edition(name, player):
            return sorted(edition.hashes)
        if name not in SHIPPED:
            raise BadRequest(
                "There is no such dictionary here. This server has: {names}",
                reason="no_such_dictionary",
                names=sorted({*SHIPPED, *self._editions}),
            )
        return list(SHIPPED[name])

    async def spelling(self, name: str, player: str | None = None) -> Spelling:
        """The rule of a new game's words, without loading them."""
        await self.lengths(name, player)
        edition = await self._edition(name, player)
        return spelling_of(edition.language if edition else name)

    async def current(self, name: str, length: int | None, player: str | None = None) -> Dictionary:
        """The list that a new game gets, safely in Redis. `BadRequest` if none is offered."""
        lengths = await self.lengths(name, player)
        if edition := await self._edition(name, player):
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
        await self._keep(dictionary, words, await self.owner(hash) if hash else None)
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

        async def put(change: Change) -> None:
            await change.read(EDITION, name)
            change.put(EDITION, name, _edition_of(by_length))

        await self._store.update(put)

    async def publish_for(self, player: str, name: str, by_length: Mapping[int, Dictionary]) -> str:
        """Give one player these lists. Returns `name`, with a number if that means other words."""

        async def put(change: Change) -> str:
            _, files = await change.read_each([(PLAYER, player), (FILES, player)])
            files = files or Files(secrets.token_hex(16))
            lists = {n: replace(words, salt=files.salt) for n, words in by_length.items()}
            for dictionary in lists.values():
                await self._keep(dictionary, owner=player)
            edition = _edition_of(lists)
            ends = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
            names = (name[: _LONGEST_NAME - len(end)] + end for end in ends)
            free = next(name for name in names if files.editions.get(name, edition) == edition)
            others = [each for each in files.editions.items() if each[0] != free]
            kept = dict([*others, (free, edition)][-_FILES_KEPT:])
            change.put(FILES, player, Files(files.salt, kept))
            return free

        return await self._store.update(put)

    async def owner(self, hash: str) -> str | None:
        """None if the list is for everybody."""
        return await self._store.read(WORDS_OWNER, hash)

    async def require_owner(self, hash: str, among: Collection[str | None]) -> None:
        """For whatever would show the words of a list."""
        if (owner := await self.owner(hash)) is not None and owner not in among:
            raise Forbidden(
                "This word list is one player's own, and nobody else can use it without them",
                reason="private_dictionary",
            )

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

    async def _edition(self, name: str, player: str | None) -> Edition | None:
        if player and name.startswith(OWN_PREFIX):
            files = await self._store.read(FILES, player)
            if files and name in files.editions:
                return files.editions[name]
        return self._editions.get(name)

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

    async def _keep(
        self, dictionary: Dictionary, words: StoredWords | None = None, owner: str | None = None
    ) -> None:
        async def store(change: Change) -> None:
            if await change.read(WORDS_OWNER, dictionary.hash) != owner:
                if owner is None:  # a file that 0.1.0 stored is now offered to all
                    change.delete(WORDS_OWNER, dictionary.hash)
                else:
                    change.put(WORDS_OWNER, dictionary.hash, owner)
            if not await self._store.existing(WORDS, [dictionary.hash]):
                change.put(WORDS, dictionary.hash, words or _packed(dictionary))

        if dictionary.hash not in self._stored:
            await self._store.update(store)
            self._stored.add(dictionary.hash)


def _edition_of(by_length: Mapping[int, Dictionary]) -> Edition:
    fullest = max(by_length, key=lambda length: len(by_length[length].answers))
    return Edition(
        {length: dictionary.hash for length, dictionary in by_length.items()},
        USUAL_LENGTH if USUAL_LENGTH in by_length else fullest,
        by_length[fullest].spelling.language,
    )


def _stored(spelling: Spelling) -> Spelling | None:
    return spelling if spelling.language else None


def _packed(dictionary: Dictionary) -> StoredWords:
    return StoredWords(
        dictionary.answers,
        dictionary.guesses,
        dictionary.any_letters,
        spelling=_stored(dictionary.spelling),
        spellings=dict(dictionary.spellings),
        salt=dictionary.salt,
    )


def _unpack(name: str, words: StoredWords) -> Dictionary:
    dictionary = Dictionary.of(
        name,
        words.answers,
        words.guesses,
        words.any_letters,
        spelling=words.spelling or PLAIN,
        spellings=words.spellings,
    )
    return replace(dictionary, salt=words.salt)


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
