"""Bots that play every kind of game, over and over, until they are told to stop."""

import asyncio
import itertools
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from tests.faults.bot import WORDS, Bot, insist
from tests.faults.journal import Journal
from tests.support.waiting import eventually
from wordrace_client import AlreadyStarted, ClientError, GameFull, Refusal

#: No game or wait in the queue takes this long, through any of the faults.
ROUND_SECONDS = 90
_WINS = ["first", "fewest", "fewest_tied"]


class Crowd:
    def __init__(self, stack, url, seed, pace):
        self.journal = Journal()
        self.bots = []
        self._stack = stack
        self._making = url, seed, pace
        self._tables = []
        self._stopping = False
        self._days = itertools.count()

    async def bot(self):
        url, seed, pace = self._making
        bot = Bot(url, f"Bot {len(self.bots)}", self.journal, seed, pace)
        self.bots.append(await self._stack.enter_async_context(bot))
        return bot

    async def seat(self, round, players, tables=1):
        """Start `tables` groups of new bots, each of which plays `round` again and again."""
        for _ in range(tables):
            bots = [await self.bot() for _ in range(players)]
            self._tables.append(table := asyncio.create_task(self._repeat(round, bots)))
            self._stack.callback(table.cancel)

    async def plays_on(self, guesses=20):
        goal = self.journal.acknowledged + guesses
        await eventually(lambda: self.journal.acknowledged >= goal, 60, "play to go on")

    async def connected(self):
        def all_back():
            assert not self.journal.surprises, self.journal.surprises
            return all(bot.client.state == "connected" for bot in self.bots)

        await eventually(all_back, 60, "every bot to be connected")

    async def stop(self, timeout=None):
        """Let each table finish its round, for at most `timeout` seconds."""
        self._stopping = True
        done, late = await asyncio.wait(self._tables, timeout=timeout)
        for table in late:
            table.cancel()
        for table in done:
            table.result()

    async def race(self, *bots, house=False):
        """An invited race and its rematches. Some players resign, or let the clock run out."""
        chance = bots[0].chance
        games = await self.invite(bots, house, clock=chance.randint(2, 4))
        while True:
            await _together(map(self._race_board, bots, games))
            if self._stopping or chance.random() < 0.6:
                return
            games = await _together(game.rematch() for game in games)
            assert len({game.id for game in games}) == 1, f"two rematches: {games}"

    async def house_race(self, *bots):
        await self.race(*bots, house=True)

    async def abandoned_race(self, *bots):
        """Nobody follows it to its end, so only the due time in Redis can end it."""
        games = await self.invite(bots, False, clock=2)
        await _together(game.ready() for game in games)
        await _together(bot.play(game, most=2) for bot, game in zip(bots, games, strict=True))
        await _together(map(Bot.leave, bots, games))
        await asyncio.sleep(0.5)

    async def quick_match(self, bot):
        game = await bot.client.quick_match()
        self.journal.matches[bot.id].append(game.id)
        await self._play_out(bot, game)

    async def daily(self, *bots):
        """Today's puzzle first, then back through the archive."""
        number = (await bots[0].client.info()).today.number - next(self._days)

        async def play(bot):
            game = await insist(lambda: bot.client.create(mode="daily", number=number))
            await self._play_out(bot, game)

        await _together(map(play, bots))

    async def challenge(self, setter, *friends):
        word = setter.chance.choice(WORDS)
        challenge = await insist(lambda: setter.client.create_challenge(word))

        async def attempt(bot):
            await self._play_out(bot, await bot.client.play_challenge(challenge.id))

        await _together(map(attempt, friends))

    async def match(self, host, *guests, scoring=None):
        """A few rounds that begin by `ready` or by the clock. The last guest may come late."""
        chance = host.chance
        scoring = scoring or chance.choice(["points", "wins", "knockout"])
        fields = {
            "scoring": scoring,
            "rounds": chance.randint(2, 4),
            "advance": chance.choice([None, 0]),
        }
        settings = {"clock": chance.randint(2, 4), "countdown": 0, "win": chance.choice(_WINS)}
        hosted = await insist(lambda: host.client.create_match(settings=settings, **fields))
        early = guests if scoring == "knockout" else guests[:-1]
        matches = [hosted, *await _together(guest.client.join_match(hosted.id) for guest in early)]
        await hosted.next()
        playing = [self._rounds(*each) for each in zip((host, *early), matches, strict=True)]
        await _together(
            [*playing, *(self._come_late(bot, hosted.id) for bot in guests[len(early) :])]
        )

    async def evening(self, *bots):
        """Two teams play a match, and then all ask at once to play again, twice."""
        settings = {"clock": bots[0].chance.randint(2, 4), "countdown": 0}
        hosted = await insist(
            lambda: bots[0].client.create_match(settings=settings, rounds=2, teams=2)
        )
        matches = [hosted, *await _together(bot.client.join_match(hosted.id) for bot in bots[1:])]
        for last in (False, False, True):
            await _together(map(partial(self._rounds, stay=not last), bots, matches))
            if not last:
                before, matches = matches, await _together(match.again() for match in matches)
                self.journal.sequels[before[0].id].update(match.id for match in matches)
                await _together(match.leave() for match in before)

    async def invite(self, bots, house, clock):
        host, *guests = bots
        settings = {
            "seats": len(bots) + house,
            "clock": clock,
            "countdown": int(host.chance.random() < 0.2),
            "win": host.chance.choice(_WINS),
        }
        game = await insist(lambda: host.client.create(mode="race", **settings))
        games = [game, *await _together(guest.client.join(game.id) for guest in guests)]
        if house:
            with suppress(GameFull):  # the first try had seated it
                await insist(lambda: game.add_bot("frequency"))
        return list(map(Bot.follow, bots, games))

    async def _come_late(self, bot, id):
        with suppress(AlreadyStarted):  # a fault has held it up until the end
            await self._rounds(bot, await bot.client.join_match(id))

    async def _rounds(self, bot, match, stay=False):
        async def observe():
            async for view in match.views():
                self.journal.saw_match(view)
                if stay and view.over:
                    return

        async def play():
            async for game in match.rounds(ready=True):
                if game.view.me:
                    await bot.play(game, most=2 if bot.chance.random() < 0.1 else 6)
                    if "end_round" in match.view.actions and bot.chance.random() < 0.1:
                        await match.end_round()
                    await bot.see_out(game)
                    await bot.leave(game)
            if not stay:
                await match.leave()

        await _together([observe(), play()])

    async def _race_board(self, bot, game):
        await bot.follow(game).ready()
        whim = bot.chance.random()
        await bot.play(game, most=2 if whim < 0.12 else 6)
        if whim < 0.06:
            await game.resign()
        await bot.see_out(game)

    async def _play_out(self, bot, game):
        await bot.play(game)
        await bot.see_out(game)

    async def _repeat(self, round, bots):
        while not self._stopping:
            try:
                async with asyncio.timeout(ROUND_SECONDS):
                    await round(*bots)
            except (TimeoutError, Refusal, ClientError, AssertionError, IndexError) as error:
                who = ", ".join(bot.id for bot in bots)
                self.journal.surprises.append(f"{round.__name__} of {who}: {error!r}")
                await asyncio.sleep(0.1)


@asynccontextmanager
async def gathered(url, seed, pace):
    """`pace` is the mean seconds that a bot takes over a guess."""
    async with AsyncExitStack() as stack:
        yield Crowd(stack, url, seed, pace)


async def _together(work):
    """Like `gather`, but the first failure stops the rest."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
