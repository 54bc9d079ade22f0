"""The words of a match. They are stored beside it, and never enter a dictionary."""

import secrets
from dataclasses import dataclass
from operator import itemgetter

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import BadRequest
from wordrace.rules import Secret, Settings, Spelling
from wordrace.rules import match as match_rules
from wordrace.rules.match import HostWords, Match
from wordrace.validation import quoted
from wordrace.words import LENGTHS, by_length
from wordrace.words.alphabets import whole_alphabet
from wordrace.words.reader import OTHER_ALPHABET, word_fault
from wordrace_server.services.codes import new_secret
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import SUPPLY, StoredSupply

#: More different letters than this fit on no keyboard.
MAX_LETTERS = 150


def with_words(supply: StoredSupply, given: list[str] | None, spelling: Spelling) -> StoredSupply:
    """The supply with the host's words as they will be played, each once, or with none."""
    if given == []:
        raise BadRequest("The list of words is empty", reason="no_words")
    written: dict[str, str] = {}
    for number, text in enumerate(given or (), 1):
        word = spelling.listed(text)
        if (fault := word_fault(word, spelling)) == OTHER_ALPHABET:
            raise _not_fitting(given or [], spelling)
        if fault:
            raise BadRequest(
                'Word {number} of the list, "{word}", must be {least} to {most} letters only',
                reason="unplayable_word",
                number=number,
                word=quoted(text),
                least=LENGTHS[0],
                most=LENGTHS[-1],
            )
        written.setdefault(word, spelling.written(text))
    return replace(
        supply,
        own=tuple(written),
        spellings={word: text for word, text in written.items() if text != word},
        # In another language, a word that has been played has other tiles.
        used={spelling.listed(supply.spelt(w)): times for w, times in supply.used.items()},
    )


def _not_fitting(given: list[str], spelling: Spelling) -> BadRequest:
    others = [quoted(text) for text in given if not spelling.fits(spelling.fold(text))]
    return BadRequest(
        "The alphabet of {language} does not fit {count} of the words, such as {words}",
        reason="words_of_other_alphabet",
        language=spelling.language,
        count=len(others),
        words=others[:3],
    )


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
        name, spelling = settings.dictionary, rules.spelling_of(settings.language)
        if not supply.own:
            drawn = await self._dictionaries.current(name, settings.length, owner)
            return replace(supply, hashes={drawn.length: drawn.hash}), None
        # A dictionary in another spelling has none of these words.
        alike = await self._dictionaries.spelling(name, owner) == spelling
        offered = await self._dictionaries.lengths(name, owner) if alike else []
        lengths = by_length(supply.own)
        lists = {
            n: await self._dictionaries.current(name, n, owner) for n in lengths if n in offered
        }
        missing = (w for w in supply.own if w not in lists.get(len(rules.tiles(w)), ()))
        if unlisted := next(map(supply.spelt, missing), None):
            used = (tile for word in supply.own for tile in rules.tiles(word))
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
        return replace(supply, hashes=hashes), HostWords(supply.by, len(supply.own), unlisted)

    async def draw(self, change: Change, match: Match, supply: StoredSupply) -> tuple[Secret, str]:
        """The next round's word and the hash of its dictionary. The word is noted as used."""
        words, name = supply.own, match.settings.dictionary
        if not words:
            hash = supply.hashes[match.settings.length]
            words = (await self._dictionaries.by_hash(hash, name)).answers
        choose = itemgetter(0) if supply.own and not match.shuffle else secrets.choice
        word, used = match_rules.next_word(words, supply.used, choose)
        change.put(SUPPLY, match.id, replace(supply, used=used))
        hash = supply.hashes[len(rules.tiles(word))]
        spelt = (await self._dictionaries.by_hash(hash, name)).spelt(word, supply.spelt(word))
        return new_secret(word, spelt, chosen=bool(supply.own)), hash
