"""The lists that a player has saved. They are a part of that player, and nobody else's to use."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import asdict

from wordrace.protocol import Entry, ListChanges, ListSummary, NewList, SavedList
from wordrace.refusals import BadRequest, NotFound
from wordrace.rules.languages import spelling_of
from wordrace.rules.names import clean_title
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import read_code
from wordrace_server.services.limits import Limits
from wordrace_server.services.receipts import claim
from wordrace_server.services.words.entries import as_given, playable
from wordrace_server.services.words.pasted import check_english
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import LIST_WORDS, LISTS, PLAYER

MAX_LISTS = 200


@dataclass
class Lists:
    _store: Store
    _limits: Limits

    async def create(self, caller: Caller, asked: NewList) -> SavedList:
        player = caller.player.id

        async def create(change: Change) -> SavedList:
            claimed = await claim(change, caller, player, asked)
            if claimed.repeat:
                return await self.read(player, claimed.id)
            if len(await change.read(LISTS, player) or ()) >= MAX_LISTS:
                raise BadRequest(
                    "You have {most} lists, which is the most. Delete one first",
                    reason="too_many_lists",
                    most=MAX_LISTS,
                )
            return await self._put(change, caller, claimed.id, asked)

        return await self._store.update(create)

    async def read(
        self, player: str, typed: str, source: Store | Change | None = None
    ) -> SavedList:
        """Somebody else's list is not told apart from one that does not exist."""
        id, summaries = read_code(typed) or "", await (source or self._store).read(LISTS, player)
        if (
            summaries
            and id in summaries
            and (words := await LIST_WORDS.get(self._store, player, id))
        ):
            return SavedList(**asdict(summaries[id]), words=words)
        raise NotFound("You have no such list. It may have been deleted", reason="no_such_list")

    async def listing(self, player: str) -> list[ListSummary]:
        """The latest changed first."""
        return [*reversed((await self._store.read(LISTS, player) or {}).values())]

    async def change(self, caller: Caller, typed: str, asked: ListChanges) -> SavedList:
        async def rewrite(change: Change) -> SavedList:
            old = await self.read(caller.player.id, typed, change)
            fields = {
                n: getattr(old, n) if new is UNSET else new for n, new in asdict(asked).items()
            }
            return await self._put(change, caller, old.id, NewList(**fields), old.words)

        return await self._store.update(rewrite)

    async def delete(self, player: str, typed: str) -> None:
        """What was made from it has a copy of its own."""

        async def delete(change: Change) -> None:
            id = (await self.read(player, typed, change)).id
            change.put(LISTS, player, await _others(change, player, id))
            LIST_WORDS.remove(change, player, id)

        await self._store.update(delete)

    async def _put(
        self, change: Change, caller: Caller, id: str, asked: NewList, old: Sequence[Entry] = ()
    ) -> SavedList:
        """The words stay as they were written, even one that is there twice."""
        self._limits.require_memory()
        if not (title := clean_title(asked.title)):
            raise BadRequest("A list needs a title", reason="list_title")
        given, spelling = as_given(asked.words), spelling_of(asked.language)
        playable(given, spelling)
        language = None if asked.language is None else asked.language.strip().lower()
        if language in (None, "en"):
            check_english([word.spelt for word in given])
        words = [Entry(word.spelt.strip(), word.clue) for word in given]
        await self._limits.keep_words(caller, change, words, old)
        player, summary = caller.player.id, ListSummary(id, title, language, len(words), change.now)
        if await change.read(PLAYER, player):  # they last as long as it does
            change.put(LISTS, player, await _others(change, player, id) | {id: summary})
            LIST_WORDS.set(change, player, id, words)
        return SavedList(**asdict(summary), words=words)


async def _others(change: Change, player: str, id: str) -> dict[str, ListSummary]:
    summaries = await change.read(LISTS, player) or {}
    return {other: summary for other, summary in summaries.items() if other != id}
