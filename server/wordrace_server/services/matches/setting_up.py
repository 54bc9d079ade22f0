"""Turns what a host asks for, in a new match or a changed one, into fields of the match."""

from dataclasses import dataclass
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from wordrace import rules
from wordrace.protocol import NewMatch
from wordrace.protocol.match_commands import MAX_ROUNDS
from wordrace.refusals import BadRequest, Forbidden
from wordrace.rules import Options, Settings
from wordrace.rules.languages import spelling_of
from wordrace.rules.match.state import Match
from wordrace.rules.names import clean_title
from wordrace_server.services.matches.word_supply import WordSupply, with_words
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.services.words.entries import as_given
from wordrace_server.services.words.lists import Lists
from wordrace_server.services.words.pasted import check_english
from wordrace_server.store.records import StoredSupply

_DEFAULTS = {"mode": "race", "seats": 100}


@dataclass
class Setup:
    _dictionaries: Dictionaries
    _words: WordSupply
    _lists: Lists

    async def fields(
        self, asked: NewMatch, host: str, match: Match | None, supply: StoredSupply
    ) -> tuple[dict[str, Any], StoredSupply]:
        """The fields to set, and the supply of words to store with them. `match` is None if new."""
        if asked.list is not UNSET:
            asked = await self._with_list(asked, host, named=bool(match and match.title))
        fields = {name: value for name, value in asdict(asked).items() if value is not UNSET}
        if "title" in fields:
            fields["title"] = clean_title(asked.title or "")
        if match and not fields.keys() & {"settings", "words", "language"}:
            return fields, supply
        given = [*supply.own] or None
        if asked.words is not UNSET:
            given = None if asked.words is None else as_given(asked.words)
            supply = replace(supply, by=host)
        options = asked.settings or Options()
        if given and asked.language and asked.language != supply.language:
            options = await self._in_language(options, match, asked.language)
        owner = host
        if match and options.named_dictionary in (None, match.settings.dictionary):
            # A later host goes on with the first one's own dictionary.
            owner = match.list_owner or host
        settings = await self._settings(options, match, bool(given), owner)
        if given is None and asked.language:
            raise BadRequest(
                "A language is for a match's own words. To draw words, name a dictionary",
                reason="language_without_words",
            )
        language = fields.pop("language", supply.language)
        if match and given and supply.by != host:
            # Which of the words fit another alphabet would tell a later host what they are.
            if language != supply.language:
                raise Forbidden(
                    "Only whoever gave a match its words can change their language",
                    reason="not_your_language",
                )
            spelling = spelling_of(match.settings.language)
        elif given and language is not None:
            spelling = spelling_of(language)
        else:
            spelling = await self._dictionaries.spelling(settings.dictionary, owner)
        supply = with_words(replace(supply, language=language if given else None), given, spelling)
        if given and asked.words:
            written = [word.spelt for word in given]
            if (language or settings.dictionary).strip().lower() == "en" and not spelling.language:
                check_english(written)
            fresh = sum(spelling.listed(word) not in supply.used for word in written)
            played = match.round if match else 0
            rounds = min(MAX_ROUNDS, played + (fresh or len(asked.words)))
            fields.setdefault("rounds", rounds if rounds > played else None)
        settings = replace(settings, language=spelling.language)
        supply, words = await self._words.stock(supply, settings, owner)
        owners = [await self._dictionaries.owner(hash) for hash in supply.hashes.values()]
        fields["list_owner"] = next(filter(None, owners), None)
        return fields | {"settings": settings, "words": words}, supply

    async def once_more(self, match: Match, supply: StoredSupply) -> StoredSupply:
        """The supply of a match that is played again. Drawn words still do not come twice."""
        if match.list_owner:  # its copy of that list may have expired
            supply, _ = await self._words.stock(supply, match.settings, match.list_owner)
        return replace(supply, used={}) if supply.own else supply

    async def _with_list(self, asked: NewMatch, host: str, named: bool) -> NewMatch:
        """A copy of a saved list's words, and its title and language unless others are given."""
        if asked.words:
            raise BadRequest("Give either words or a list, not both", reason="words_and_list")
        saved = await self._lists.read(host, asked.list or "")
        title = saved.title if asked.title is UNSET and not named else asked.title
        language = saved.language if asked.language is UNSET else asked.language
        return replace(asked, list=UNSET, words=saved.words, title=title, language=language)

    async def _in_language(self, options: Options, match: Match | None, language: str) -> Options:
        """Unless a dictionary is named, the guesses come from one in the language of the words."""
        if options.named_dictionary is not None:
            return options
        spelling = spelling_of(language)
        offered = {
            each.name: spelling_of(each.language) for each in await self._dictionaries.listing()
        }
        # English is the one language whose dictionary names none.
        for name in (match and match.settings.dictionary, spelling.language or "en"):
            if name and offered.get(name) == spelling:
                return replace(options, dictionary=name)
        return options

    async def _settings(
        self, options: Options, match: Match | None, own_words: bool, owner: str
    ) -> Settings:
        if options.word is not None or options.mode not in (None, "race"):
            raise BadRequest(
                'The rounds of a match are races, and its own words go in "words"',
                reason="not_for_a_match",
            )
        kept = asdict(match.settings) if match else _DEFAULTS.copy()
        if (name := options.named_dictionary) not in (None, kept.get("dictionary")):
            kept |= {"dictionary": name, "length": None}
        given = {name: value for name, value in asdict(options).items() if value is not None}
        options = Options(**kept | given)
        settings = rules.resolve(options)
        # A round has its word's length, so with the host's words any will do here.
        length = None if own_words else options.length
        dictionary = await self._dictionaries.current(settings.dictionary, length, owner)
        return replace(settings, length=dictionary.length)
