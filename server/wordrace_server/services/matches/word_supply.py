"""The words of a match. They are stored beside it, and never enter a dictionary."""

import secrets
from operator import itemgetter

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import BadRequest
from wordrace.rules import Secret
from wordrace.rules import match as match_rules
from wordrace.rules.match import HostWords, Match
from wordrace.validation import quoted
from wordrace.words import LENGTHS, by_length
from wordrace.words.alphabets import whole_alphabet
from wordrace.words.reader import word_fault
from wordrace_server.services.codes import new_secret
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.store.changes import Change
from wordrace_server.store.records import SUPPLY, StoredSupply

#: More different letters than this fit on no keyboard.
MAX_LETTERS = 150


def checked_words(given: list[str]) -> tuple[str, ...]:
    """The words as they will be played, each once."""
    if not given:
        raise BadRequest("The list of words is empty", reason="no_words")
    words = [rules.normalize(word) for word in given]
    for number, word in enumerate(words):
        if word_fault(word):
            raise BadRequest(
                'Word {number} of the list, "{word}", must be {least} to {most} letters only',
                reason="unplayable_word",
                number=number + 1,
                word=quoted(given[number]),
                least=LENGTHS[0],
                most=LENGTHS[-1],
            )
    return tuple(dict.fromkeys(words))


class WordSupply:
    def __init__(self, dictionaries: Dictionaries) -> None:
        self._dictionaries = dictionaries

    async def stock(
        self, supply: StoredSupply, name: str, length: int
    ) -> tuple[StoredSupply, HostWords | None]:
        """Choose the list of allowed guesses for each length that a round can have.

        A match keeps these lists, so it can go on if the server stops offering the dictionary.
        """
        if not supply.own:
            drawn = await self._dictionaries.current(name, length)
            return replace(supply, hashes={length: drawn.hash}), None
        offered = await self._dictionaries.lengths(name)
        lengths = by_length(supply.own)
        lists = {n: await self._dictionaries.current(name, n) for n in lengths if n in offered}
        unlisted = next(
            (w for w in supply.own if w not in lists.get(len(rules.tiles(w)), ())), None
        )
        if unlisted:
            letters = whole_alphabet(tile for word in supply.own for tile in rules.tiles(word))
            if len(letters) > MAX_LETTERS:
                raise BadRequest(
                    "The words use more than {most} different letters, too many for a keyboard",
                    reason="too_many_letters",
                    most=MAX_LETTERS,
                )
            lists = {
                n: await self._dictionaries.with_any_letters(name, n, lists.get(n), letters)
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
        return new_secret(word, chosen=bool(supply.own)), supply.hashes[len(rules.tiles(word))]
