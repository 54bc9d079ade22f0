"""The game that two paired players get."""

import secrets

from msgspec.structs import replace

from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import Options, Seat, arrival, lobby
from wordrace.rules.game import Game
from wordrace.rules.roster import house_member
from wordrace_server.services.codes import new_code
from wordrace_server.services.games.factory import GameFactory
from wordrace_server.services.words.dictionaries import Dictionaries
from wordrace_server.settings import ServerSettings
from wordrace_server.store.records import QueueEntry

#: Five tiles have 243 patterns of marks. On a list not much longer than that, the first guess
#: usually leaves one word, so a match goes to luck or to whoever knows the list.
RATED_ANSWERS = 500

_PEOPLE = Options(mode="race", countdown=5)
# Equal counts tie and marks stay hidden: skill decides, not network distance, and a predictable
# bot's marks do not give the word away.
_WITH_A_BOT = Options(mode="race", win="fewest_tied", rivals="count")
_ONLY_BOTS = replace(_WITH_A_BOT, countdown=0, clock=120)


class Terms:
    def __init__(self, settings: ServerSettings, factory: GameFactory, words: Dictionaries) -> None:
        self._words = words
        self._factory = factory
        self._house_pace_ms = settings.house_pace_ms
        self._void_ms = int(settings.void_seconds * 1000)

    async def game(self, entry: QueueEntry, rival: QueueEntry | None, now: int) -> Game:
        seats = [Seat(t.player.id, t.player.name, t.player.bot, True) for t in (entry, rival) if t]
        if rival is None:
            pace = 0 if entry.player.bot else self._house_pace_ms
            seats.append(house_member(Seat, entry.house_bot or secrets.choice(BOT_NAMES), pace))
        bots = sum(seat.bot for seat in seats)
        options = replace((_PEOPLE, _WITH_A_BOT, _ONLY_BOTS)[bots], dictionary=entry.dictionary)
        blueprint = await self._factory.blueprint(options)
        words = await self._words.by_hash(blueprint.dictionary_hash, entry.dictionary)
        rated = bots != 1 and len(words.answers) >= RATED_ANSWERS
        game = blueprint.game(new_code(), seats[0], now, quick=True, rated=rated)
        game = lobby.ready(lobby.join(game, seats[1], now), seats[0].id, now)
        return arrival.awaiting(game, self._void_ms)
