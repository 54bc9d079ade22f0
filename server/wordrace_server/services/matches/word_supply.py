"""The words of a match. They are stored beside it, and never enter a dictionary."""

import secrets
from dataclasses import dataclass
from operator import itemgetter

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import BadRequest
from wordrace.rules import Secret, Settings
from wordrace.rules.languages import spelling_of
from wordrace.rules.match import rounds
from wordrace.rules.match.state import HostWords, Match
from wordrace.rules.spelling import Spelling, Word
from wordrace.words import by_length
from wordrace.words.alphabets import whole_alphabet
from wordrace_server.services.codes import new_secret
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.services.words.entries import playable
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import SUPPLY, StoredSupply

#: More different letters than this fit on no keyboard.
MAX_LETTERS = 150


def with_words(supply: StoredSupply, given: list[Word] | None, spelling: Spelling) -> StoredSupply:
    """The supply with the host's words as they will be played, each once, or with none."""
    own = () if given is None else playable(given, spelling)
    # In another language, a word that has been played has other tiles.
    spelt = {word.tiles: word.spelt for word in supply.own}
    used = {spelling.listed(spelt.get(word, word)): times for word, times in supply.used.items()}
    return replace(supply, own=own, used=used)


@dataclass
class WordSupply:
    _store: Store
    _dictionaries: Dictionaries

    async def keep_lists(self, match: Match, until: int) -> None:
        """For a match on a player's own list."""
        supply = await self._store.read(SUPPLY, match.id)
        for hash in supply.hashes.values() if supply else ():
            await self._dictionaries.lend(hash, match.list_owner, until, match.id)

    async def stock(
        self, supply: StoredSupply, settings: Settings, owner: str
    ) -> tuple[StoredSupply, HostWords | None]:
        """Choose the list of allowed guesses for each length that a round can have.

        A match keeps these lists, so it can go on if the server stops offering the dictionary.
        """
        name, spelling = settings.dictionary, spelling_of(settings.language)
        if not supply.own:
            drawn = await self._dictionaries.current(name, settings.length, owner)
            return replace(supply, hashes={drawn.length: drawn.hash}), None
        # A dictionary in another spelling has none of these words.
        alike = await self._dictionaries.spelling(name, owner) == spelling
        offered = await self._dictionaries.lengths(name, owner) if alike else []
        lengths = by_length(word.tiles for word in supply.own)
        lists = {
            n: await self._dictionaries.current(name, n, owner) for n in lengths if n in offered
        }
        missing = (w for w in supply.own if w.tiles not in lists.get(len(rules.tiles(w.tiles)), ()))
        words = HostWords(supply.by, len(supply.own))
        if unlisted := next(missing, None):
            of_its_length = len(rules.tiles(unlisted.tiles)) in lists
            because = "missing" if of_its_length else "length" if alike else "language"
            words = replace(words, unlisted=unlisted.spelt, unlisted_because=because)
            used = (tile for word in supply.own for tile in rules.tiles(word.tiles))
            letters = spelling.letters or whole_alphabet(used)
            if len(letters) > MAX_LETTERS:
                raise BadRequest(
                    "The words use more than {most} different letters, too many for a keyboard",
                    reason="too_many_letters",
                    most=MAX_LETTERS,
                )
            lists = {
                n: await self._dictionaries.with_any_letters(
                    name, n, lists.get(n), letters, spelling
                )
                for n in lengths
            }
        hashes = {n: dictionary.hash for n, dictionary in lists.items()}
        return replace(supply, hashes=hashes), words

    async def draw(self, change: Change, match: Match, supply: StoredSupply) -> tuple[Secret, str]:
        """The next round's word and the hash of its dictionary. The word is noted as used."""
        own, name = {word.tiles: word for word in supply.own}, match.settings.dictionary
        words = (*own,)
        if not own:
            hash = supply.hashes[match.settings.length]
            words = (await self._dictionaries.by_hash(hash, name)).answers
        choose = itemgetter(0) if own and not match.shuffle else secrets.choice
        drawn, used = rounds.next_word(words, supply.used, choose)
        change.put(SUPPLY, match.id, replace(supply, used=used))
        hash = supply.hashes[len(rules.tiles(drawn))]
        word = (await self._dictionaries.by_hash(hash, name)).revealed(own.get(drawn, Word(drawn)))
        return new_secret(word, chosen=bool(own)), hash
