"""Dealing a player their next word. It costs the same however many others play."""

import secrets
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wordrace import rules
from wordrace.refusals import BoardClosed, Forbidden, NotFound
from wordrace.rules import Seat
from wordrace.rules.decency import check_fit_for_class
from wordrace_server.services.caller import Caller
from wordrace_server.services.challenges.finding import Found, find
from wordrace_server.services.challenges.pupils import renamed
from wordrace_server.services.codes import code_beside, digest, new_secret
from wordrace_server.services.games import attempts
from wordrace_server.services.games.factory import Blueprint, GameFactory
from wordrace_server.services.games.names import name_for_here
from wordrace_server.services.limits import Limits
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import (
    GAME,
    PLAYER,
    TAKEN,
    TRIED,
    StoredAttempt,
    StoredPlayer,
    StoredPupil,
    Tried,
)


@dataclass
class Playing:
    _store: Store
    _limits: Limits
    _factory: GameFactory

    async def play(self, caller: Caller, typed: str, name: str | None = None) -> tuple[str, bool]:
        """The caller's open game, or else that of their next word, or else their last.

        Gives its id, and whether it is new.
        """

        async def play(change: Change) -> tuple[str, bool]:
            found = await find(change, self._limits, caller, typed)
            id, challenge, own = found
            pupil = _pupil(caller, found, name, change.now) if challenge.is_homework else None
            closed = challenge.is_closed(change.now)
            if own and (own.is_open or closed or len(own.tries) == len(challenge.words)):
                if pupil != own.pupil:
                    attempts.put(change, id, caller.player.id, replace(own, pupil=pupil))
                return own.game, False
            if closed:
                raise BoardClosed("This has closed, so no new word can begin", reason="closed")
            if own is None:
                await _use_only_try(change, caller.player, found)
            await self._factory.admit(caller, change)
            return await self._deal(change, caller.seat, found, pupil), True

        game, new = await self._store.update(play)
        if not (new or await self._store.existing(GAME, [game])):  # homework outlasts its games
            raise NotFound(
                "You have no word left to play. The homework's link shows how you did",
                reason="no_word_left",
            )
        return game, new

    async def _deal(
        self, change: Change, seat: Seat, found: Found, pupil: StoredPupil | None
    ) -> str:
        id, challenge, own = found
        tries = own.tries if own else ()
        left = sorted({*range(len(challenge.words))} - {one.word for one in tries})
        word = challenge.words[index := secrets.choice(left) if challenge.shuffle else left[0]]
        length = len(rules.tiles(word.tiles))
        settings, secret = replace(challenge.settings, length=length), new_secret(word, chosen=True)
        if pupil:
            seat = replace(seat, name=pupil.name, named_by=pupil.named_by)
        # Beside its challenge, the game and the record of it are one commit.
        game = Blueprint(settings, secret, challenge.hashes[length]).game(
            code_beside(id), seat, change.now, challenge=id, clues=challenge.clues
        )
        if pupil is None:
            attempts.add(change, id, challenge.expires_at, game)
        else:
            # A pupil who stops in the middle of a word may take weeks to come back.
            until = challenge.expires_at
            game = replace(
                game, round=len(tries) + 1, word_count=len(challenge.words), open_until=until
            )
            attempt = StoredAttempt(game.id, challenge.expires_at, index, tries, pupil)
            attempts.put(change, id, seat.id, attempt)
            if own is None:
                await self._store.update(partial(_list, player=seat.id, found=found))
        await self._factory.add(change, game)
        return game.id


def _pupil(caller: Caller, found: Found, name: str | None, now: int) -> StoredPupil:
    """The caller as this homework knows them, under any name that they have just given."""
    before = found.own.pupil if found.own else None
    pupil = before or StoredPupil(caller.player.name, caller.player.bot, now)
    if name is not None:
        pupil = renamed(pupil, name_for_here(caller.player, name), "self")
    if not before or pupil.name != before.name:
        check_fit_for_class(pupil.name)
    return pupil


async def _use_only_try(change: Change, player: StoredPlayer, found: Found) -> None:
    """Behind a sign-in, neither a deleted player nor a bot can have read the words for somebody."""
    if person := digest(player.identity) if player.identity else player.made_by:
        tried = await change.read(TRIED, id := f"{found.id}-{person}")
        if tried and not (tried.by_bot and player.bot):
            raise Forbidden(
                "You have had your try at this, as an earlier player or with a bot",
                reason="had_a_try",
            )
        change.put(TRIED, id, Tried(player.bot, found.challenge.expires_at))


async def _list(change: Change, player: str, found: Found) -> None:
    """It is written before the attempt is, so that a deletion cannot miss the name there."""
    await change.read(PLAYER, player)
    TAKEN.add(change, player, found.id, found.challenge.expires_at)
    TAKEN.drop_below(change, player, change.now)
