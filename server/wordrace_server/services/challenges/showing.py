"""The one place where a challenge becomes a view, and so the one that keeps its words."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import (
    Attempt,
    Challenge,
    Player,
    Try,
)
from wordrace.rules.game import Game
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.finding import Found, find
from wordrace_server.services.challenges.pupils import pupils_of
from wordrace_server.services.games import attempts
from wordrace_server.services.games.names import names_of
from wordrace_server.services.games.spoilers import Spoilers
from wordrace_server.services.limits import Limits
from wordrace_server.services.series import DayId
from wordrace_server.services.words.entries import as_entries
from wordrace_server.store.collections import SortedSet
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    CHALLENGE,
    CHALLENGE_BOARD,
    GAME,
    PUPILS,
    StoredChallenge,
)

#: How many of the best attempts are listed for its maker, and for each of its players.
LISTED_FOR_MAKER, LISTED = 500, 100
#: How many of the challenges that a player has made, or of their homework, are listed for them.
LISTED_MADE = 100


@dataclass
class Showing:
    _store: Store
    _limits: Limits
    _spoilers: Spoilers

    async def show(self, caller: Caller, typed: str) -> Challenge:
        found = await find(self._store, self._limits, caller, typed)
        id, challenge, _ = found
        shown = await self._brief(found, await names_of(self._store, [challenge.by.id]))
        if caller.id == challenge.by.id and (given := challenge.given) and given.unlisted:
            shown = replace(shown, unlisted=given.unlisted, unlisted_because=given.unlisted_because)
        if challenge.is_homework:
            return await self._homework(caller, found, shown)
        if not await self.sees_others(caller, found):
            if daily := await self._unplayed_daily(caller.id, challenge):
                return replace(shown, spoils_daily=daily.number, spoils_series=daily.series)
            return shown
        listed = await self._best(caller, id, challenge, shown.game)
        (word,) = challenge.words
        return replace(shown, answer=word.tiles, answer_spelling=word.spelt, attempts=listed)

    async def sees_others(self, caller: Caller, found: Found) -> bool:
        if caller.id == found.challenge.by.id or found.challenge.is_homework:
            return caller.id == found.challenge.by.id
        return await self._spoilers.is_over(found.own.game if found.own else None)

    async def listed(self, player: str, kind: SortedSet) -> list[Challenge]:
        """Those that a player has `MADE` or `TAKEN`, newest first, without words and attempts."""

        async def brief(id: str, challenge: StoredChallenge) -> Challenge:
            own = await attempts.read(self._store, id, player)
            return await self._brief(Found(id, challenge, own), names)

        ids = await kind.scores(self._store, player, LISTED_MADE, highest_first=True)
        stored = await self._store.read_each(CHALLENGE, ids)
        names = await names_of(self._store, {challenge.by.id for challenge in stored.values()})
        briefs = await asyncio.gather(*map(brief, stored, stored.values()))
        return sorted(briefs, key=lambda challenge: -(challenge.made_at or 0))

    async def _homework(self, caller: Caller, found: Found, shown: Challenge) -> Challenge:
        id, challenge, own = found
        played = [(challenge.words[one.word], one) for one in (own.tries if own else ())]
        tries = [Try(w.tiles, w.spelt, w.clue, t.status, t.guesses, t.game) for w, t in played]
        if caller.id != challenge.by.id:
            return replace(shown, tries=tries)
        pupils = await pupils_of(self._store, id)
        return replace(shown, tries=tries, pupils=pupils, words=as_entries(challenge.words))

    async def _unplayed_daily(self, player: str | None, challenge: StoredChallenge) -> DayId | None:
        """Nobody else is told: whoever has played that daily would then know the word."""
        if player is None or challenge.daily is None:
            return None
        daily = DayId(challenge.series, challenge.daily)
        return None if await self._spoilers.has_finished_daily(player, daily) else daily

    async def _brief(self, found: Found, names: dict[str, str]) -> Challenge:
        id, challenge, own = found
        players = PUPILS if challenge.is_homework else CHALLENGE_BOARD
        return Challenge(
            id=id,
            by=Player(challenge.by.id, names[challenge.by.id], challenge.by.bot),
            settings=challenge.settings,
            expires_at=challenge.expires_at,
            attempt_count=await players.size(self._store, id),
            game=own.game if own else None,
            answer=None,
            attempts=None,
            title=challenge.title,
            made_at=challenge.made_at,
            word_count=len(challenge.words),
            shuffle=challenge.shuffle,
            clues=challenge.clues,
            closes_at=challenge.closes_at,
            closed=challenge.is_closed(self._store.now()),
            any_letters=bool(challenge.given and challenge.given.unlisted),
            name=own.pupil.name if own and own.pupil else None,
            done=len(own.tries) if own else 0,
        )

    async def _best(
        self, caller: Caller, id: str, challenge: StoredChallenge, own: str | None
    ) -> list[Attempt]:
        """And the caller's own."""
        most = LISTED_FOR_MAKER if caller.id == challenge.by.id else LISTED
        ids = await CHALLENGE_BOARD.scores(self._store, id, most)
        stored = await self._store.read_each(GAME, [*ids, own] if own else ids)
        now = self._store.now()
        games = sorted((rules.advance(one.game, now) for one in stored.values()), key=attempts.rank)
        return [_attempt(game, caller.id, now) for game in games]


def _attempt(game: Game, viewer: str | None, now: int) -> Attempt:
    (board,) = protocol.view(game, viewer, now, knows_word=True).players
    return Attempt(board.id, board.name, board.bot, game.id, board.status, board.rows)
