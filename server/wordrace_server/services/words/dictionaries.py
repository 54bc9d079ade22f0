"""Word lists are stored by content hash, so nodes agree and a game keeps the list it began with.

A name such as `file-week3` is one player's own: it is not listed, and means nothing to others.
Its words are a part of that player, and go when they do. Games use a copy, which is lent for as
long as one of them needs it. Its hash is in their views, so the loan says whose it is.
"""

import asyncio
import itertools
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cachetools import LRUCache

from wordrace.protocol import DictionaryInfo
from wordrace.refusals import BadRequest, NotFound, Unavailable
from wordrace.rules.game import Game, private_list
from wordrace.rules.languages import LANGUAGES, spelling_of
from wordrace.rules.spelling import PLAIN, Spelling
from wordrace.words import SHIPPED, Dictionary, shipped
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    EDITION,
    FILE_WORDS,
    FILES,
    LOAN,
    OFFERS,
    PLAYER,
    WORDS,
    Edition,
    Files,
    Loan,
    StoredWords,
)

USUAL_LENGTH = 5
#: A name is offered for this long after the last node that is set up with it has stopped.
OFFER_MS = 60_000
OWN_PREFIX = "file-"
#: A copy is first lent for this long, which is enough to store the game that wants it.
_FIRST_LOAN_MS = 600_000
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
            if name.startswith(OWN_PREFIX):
                await self.lend(edition.hashes[length], player)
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
        if base and base.salt:  # whole, so that it needs no second loan
            await self.lend(dictionary.hash, await self.owner(base.hash), words=_packed(dictionary))
        else:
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
                FILE_WORDS.set(change, player, dictionary.hash, _packed(dictionary))
            edition = _edition_of(lists)
            ends = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
            names = (name[: _LONGEST_NAME - len(end)] + end for end in ends)
            free = next(name for name in names if files.editions.get(name, edition) == edition)
            others = [each for each in files.editions.items() if each[0] != free]
            kept = dict([*others, (free, edition)][-_FILES_KEPT:])
            for hash in _hashes(files.editions) - _hashes(kept):
                FILE_WORDS.remove(change, player, hash)
            change.put(FILES, player, Files(files.salt, kept))
            return free

        return await self._store.update(put)

    async def lend(
        self,
        hash: str,
        player: str | None,
        until: int = 0,
        match: str = "",
        words: StoredWords | None = None,
    ) -> None:
        """Keep a copy of a player's list at least `until` then. A `match` may shorten its own time.

        A copy that is missing is made from `words`, or from the player's, if they still have it.
        """

        async def lend(change: Change) -> None:
            copy, loan = None, await change.read(LOAN, hash)
            if loan is None and player:
                copy = words or await FILE_WORDS.get(self._store, player, hash)
                loan = Loan(player) if copy else None
            if not (loan and loan.player):
                return
            end = max(until or change.now + _FIRST_LOAN_MS, 0 if match else loan.uses.get("", 0))
            if end != loan.uses.get(match):
                others = {id: at for id, at in loan.uses.items() if at > change.now}
                change.put(LOAN, hash, Loan(loan.player, others | {match: end}))
            if copy:
                change.put(WORDS, hash, copy)

        await self._store.update(lend)

    async def owner(self, hash: str) -> str | None:
        """None if the list is for everybody."""
        loan = await self._store.read(LOAN, hash)
        return loan.player if loan else None

    async def require_owner(self, dictionary: Dictionary, player: str | None) -> None:
        """For whatever shows a list's words. A salted one may be in memory after its loan."""
        owner = await self.owner(dictionary.hash)
        if dictionary.salt if owner is None else owner != player:
            raise private_list()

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
            if not words.answers:
                base = await self._load(words.base, name) if words.base else None
                self._loaded[hash] = _opened(name, words, base)
            else:
                self._loaded[hash] = await asyncio.to_thread(_unpack, name, words)
        return self._loaded[hash]

    async def _keep(self, dictionary: Dictionary, words: StoredWords | None = None) -> None:
        async def store(change: Change) -> None:
            if await change.read(LOAN, dictionary.hash):  # a file that 0.1.0 stored is now for all
                change.delete(LOAN, dictionary.hash)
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


def _hashes(editions: Mapping[str, Edition]) -> set[str]:
    return {hash for edition in editions.values() for hash in edition.hashes.values()}


def _stored(spelling: Spelling) -> Spelling | None:
    return spelling if spelling.language else None


def _packed(dictionary: Dictionary) -> StoredWords:
    return StoredWords(
        dictionary.answers,
        dictionary.guesses,
        dictionary.any_letters,
        dictionary.letters,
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
    return replace(dictionary, letters=words.letters, salt=words.salt)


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
