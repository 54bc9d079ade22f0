"""Changes to stored data that reading a record cannot make. Each is made once, as a server starts.

A migration must be safe to repeat, since it is noted only when it has finished. The note is in
backups, so restoring an older backup has it run again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from wordrace.rules.names import DELETED
from wordrace_server.services.games import attempts
from wordrace_server.services.games.names import with_names
from wordrace_server.services.matches.live_match import least_kept
from wordrace_server.services.results.ratings import relist
from wordrace_server.services.words.dictionaries import OWN_PREFIX
from wordrace_server.settings import ServerSettings
from wordrace_server.store.changes import Change
from wordrace_server.store.collections import SortedSet
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    ATTEMPT,
    CHALLENGE,
    EDITION,
    GAME,
    LADDER,
    LOAN,
    MADE,
    MATCH,
    MIGRATED,
    PLAYED,
    PLAYER,
    RATING,
    Loan,
    StoredMatch,
    ladder_of,
)

_AT_ONCE = 200


async def _keep_results(store: Store, settings: ServerSettings) -> None:
    """Version 0.1.0 kept every match for only `--game-days`."""

    async def prolong(id: str, change: Change) -> None:
        one = await change.read(MATCH, id)
        if one and (more := least_kept(one.match, settings) - one.kept_ms) > 0:
            longer = StoredMatch(one.match, one.kept_ms + more, one.expires_at + more, one.online)
            change.put(MATCH, id, longer)

    async for batch in store.read_all(MATCH):
        for id in batch:
            await store.update(partial(prolong, id))


async def _list_games(store: Store, _: ServerSettings) -> None:
    """Version 0.1.0 kept no list of a player's finished games, and left deleted names in them."""

    async def rename(id: str, names: dict[str, str], change: Change) -> None:
        if one := await change.read(GAME, id):
            change.put(GAME, id, replace(one, game=with_names(one.game, names)))

    played: defaultdict[str, dict[str, int]] = defaultdict(dict)
    async for batch in store.read_all(GAME):
        players = {player for one in batch.values() for player in one.game.roster.ids}
        gone = dict.fromkeys(players.difference(await store.existing(PLAYER, players)), DELETED)
        for id, one in batch.items():
            if with_names(one.game, gone) is not one.game:
                await store.update(partial(rename, id, gone))
            if one.expires_at:
                for player in filter(one.game.find, one.game.roster.ids):
                    played[player][id] = one.expires_at
    await _list(store, PLAYED, played)


async def _list_challenges(store: Store, _: ServerSettings) -> None:
    """They held their attempts, and their maker's name, which reading drops. Not all were listed
    under their makers.
    """

    async def rewrite(id: str, change: Change) -> bool:
        """Whether there is more to do."""
        if (challenge := await change.read(CHALLENGE, id)) is None:
            return False
        made[challenge.by.id][id] = challenge.expires_at
        pairs = list(challenge.attempts.items())
        some, rest = dict(pairs[:_AT_ONCE]), dict(pairs[_AT_ONCE:])
        await change.read_each((ATTEMPT, f"{id}-{player}") for player in some)
        for one in await change.read_each((GAME, game) for game in some.values()):
            if one:
                attempts.add(change, id, challenge.expires_at, one.game)
        change.put(CHALLENGE, id, replace(challenge, attempts=rest))
        return bool(rest)

    made: defaultdict[str, dict[str, int]] = defaultdict(dict)
    async for batch in store.read_all(CHALLENGE):
        for id in batch:
            while await store.update(partial(rewrite, id)):
                pass
    await _list(store, MADE, made)


async def _list(store: Store, kind: SortedSet, by_player: Mapping[str, dict[str, int]]) -> None:
    async def add(player: str, entries: list[tuple[str, int]], change: Change) -> None:
        if await change.read(PLAYER, player):
            for id, expires_at in entries:
                kind.add(change, player, id, expires_at)

    for player, scores in by_player.items():
        entries = list(scores.items())
        for at in range(0, len(entries), _AT_ONCE):
            await store.update(partial(add, player, entries[at : at + _AT_ONCE]))


async def _withdraw_files(store: Store, _: ServerSettings) -> None:
    """Version 0.1.0 offered a player's file to everybody, and did not note whose it was."""

    async def mark(hash: str, change: Change) -> None:
        if await change.read(LOAN, hash) is None:
            change.put(LOAN, hash, Loan())

    async def make_private(lists: Iterable[tuple[str, str]]) -> None:
        for hash in {hash for name, hash in lists if name.startswith(OWN_PREFIX)}:
            await store.update(partial(mark, hash))

    async def withdraw(name: str, change: Change) -> None:
        if edition := await change.read(EDITION, name):
            await make_private((name, hash) for hash in edition.hashes.values())
            change.delete(EDITION, name)

    # Only these still lead to a file's earlier versions.
    async for batch in store.read_all(GAME):
        games = (one.game for one in batch.values())
        await make_private((game.settings.dictionary, game.dictionary_hash) for game in games)
    async for challenges in store.read_all(CHALLENGE):
        await make_private(
            (c.settings.dictionary, hash) for c in challenges.values() for hash in c.hashes.values()
        )
    async for editions in store.read_all(EDITION):
        for name in editions:
            if name.startswith(OWN_PREFIX):
                await store.update(partial(withdraw, name))


async def _unrank_provisional(store: Store, _: ServerSettings) -> None:
    """Version 0.1.0 ranked a player from their first rated game."""

    async def move(id: str, bot: bool, change: Change) -> None:
        if (rating := await change.read(RATING, id)) and rating.provisional:
            relist(change, id, bot, rating)

    for bot in (False, True):
        for id in await LADDER.scores(store, ladder_of(bot)):
            await store.update(partial(move, id, bot))


#: By the names under which they are noted.
_MIGRATIONS = {
    "keep-results": _keep_results,
    "list-games": _list_games,
    "list-challenges": _list_challenges,
    "withdraw-files": _withdraw_files,
    "unrank-provisional": _unrank_provisional,
}
#: `admin` may rename or remove a player before any server has started on the data.
BEFORE_A_NAME_CHANGES = "list-games", "list-challenges"


async def migrate(
    store: Store, settings: ServerSettings, names: Sequence[str] = (*_MIGRATIONS,)
) -> None:
    async def note(name: str, change: Change) -> None:
        await change.read(MIGRATED, name)
        change.put(MIGRATED, name, change.now)

    done = await store.existing(MIGRATED, names)
    for name in names:
        if name not in done:
            await _MIGRATIONS[name](store, settings)
            await store.update(partial(note, name))
