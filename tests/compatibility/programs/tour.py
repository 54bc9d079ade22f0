"""`tour.py URL` plays one of everything through the SDK, and prints what it leaves behind.

It stands for a program written against the first release. So never change it to suit the code.
"""

import asyncio
import datetime
import json
import sys
from contextlib import AsyncExitStack

from wordrace.protocol.replay import verify
from wordrace.rules import score
from wordrace_client import (
    AlreadyStarted,
    BadRequest,
    Client,
    HardMode,
    NotFinished,
    NotHost,
    NotInWordList,
    Unauthorized,
    WrongLength,
)

games = {}


async def refused(kind, call):
    try:
        await call
    except kind as refusal:
        assert refusal.detail and refusal.code == kind.code
    else:
        raise AssertionError(f"no {kind.__name__}")


async def settled(ask, condition):
    while not condition(answer := await ask()):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return answer


async def play(name, starting, *words):
    game = await starting
    games[name] = game.id
    for word in words:
        await game.guess(word)
    return game


async def alone(ada):
    game = await play("hard", ada.create(word="crane", difficulty="hard"), "trace")
    assert game.view.me.rows[0].marks == score("trace", "crane") == "BGGYG"
    await refused(HardMode, game.guess("moist"))
    await refused(NotInWordList, game.guess("zzzzz"))
    await refused(WrongLength, game.guess("cat"))
    await refused(NotFinished, ada.replay(game.id))
    await refused(BadRequest, ada.create(length=1))
    assert (await game.guess("crane")).me.status == "solved"

    view = await ada.rest.create(length=6, max_guesses=1)
    games["rest"] = view.id
    assert (await ada.rest.guess(view.id, "planet", row=1)).over
    assert "planet" in (await ada.dictionary(view)).guesses
    await play("open solo", ada.create(word="planet", length=6), "plates")


async def in_german(ada):
    assert "de" in [entry.name for entry in await ada.dictionaries()]
    game = await play("german", ada.create(dictionary="de"))
    assert "ß" in (await ada.alphabet(game.view)).alphabet
    for word in (await ada.dictionary(game.view)).answers:
        if game.my_turn:
            await game.guess(word)
    assert (await ada.review(game.id)).players[0].rows[-1].marks == "GGGGG"
    await play("open german", ada.create(dictionary="de", word="größe"), "grüße")
    return game.view.dictionary_hash


async def dailies(ada, zoe):
    """Zoë gives up to learn each word, and Ada solves it."""
    today, words = (await ada.info()).today.number, {}
    for number in (today, 100, 101):
        lost = await play(f"lost {number}", zoe.create(mode="daily", number=number))
        words[number] = (await lost.resign()).answer
        await play(f"solved {number}", ada.create(mode="daily", number=number), words[number])
    await settled(ada.days, lambda days: [day.status for day in days] == ["solved"] * 3)
    await settled(ada.stats, lambda stats: stats.played == 5)
    await ada.reset_puzzle(101)
    assert (await play("practice", ada.create(mode="daily", number=101))).view.practice
    await play("open daily", zoe.create(mode="daily", date=datetime.date(2022, 1, 1)))
    return words[100]


async def challenge(ada, zoe, bot):
    made = await zoe.create_challenge("slate", max_guesses=4)
    await play("attempt", ada.play_challenge(made.id), "crane", "slate")
    await play("open attempt", bot.join((await zoe.invitation(made.id, "challenge")).url), "crane")
    seen = await zoe.challenge(made.id)
    assert (seen.answer, seen.attempts[0].name) == ("slate", "Ada")
    return made.id


async def races(ada, zoe, bot, watcher):
    settings = {"mode": "race", "word": "crane", "countdown": 0, "clock": 3600}
    hers = await play("race", ada.create(**settings, seats=3, win="fewest"))
    theirs = await zoe.join((await ada.invitation(hers.id)).url)
    await bot.rest.join(hers.id)
    await refused(NotHost, theirs.start())
    await hers.kick(bot.player.id)
    await hers.add_bot("frequency")
    await theirs.ready()
    await hers.ready()
    watched = await watcher.watch(hers.id)
    await theirs.started()
    await theirs.guess("slate")
    row = (await watched.wait_for(lambda view: view.players[1].rows)).players[1].rows[0]
    assert (row.word, row.marks) == (None, "BBGBG")
    await hers.guess("crane")
    await theirs.resign()
    assert [view async for view in watched][-1].answer == "crane"
    verify(await watcher.replay(hers.id))
    again = await play("rematch", hers.rematch())
    assert (again.id, again.view.round) == ((await theirs.rematch()).id, 2)

    hers = await play("open race", ada.create(**settings, seats=3))
    theirs = await zoe.join(hers.id)
    await hers.start()
    await refused(AlreadyStarted, bot.join(hers.id))
    await hers.guess("slate")
    await theirs.guess("trace")
    await play("lobby", ada.create(**settings, win="fewest", rivals="count"))
    await (await play("cancelled", ada.create(**settings))).resign()


async def quick_matches(ada, zoe, bot):
    async def against_the_house():
        race = await play("house", (await bot.queue()).accept("random"))
        await race.started()
        await race.resign()

    async def between_people():
        hers, theirs = await asyncio.gather(play("rated", ada.quick_match()), zoe.quick_match())
        assert hers.id == theirs.id and hers.view.rated
        await hers.started()
        for word in ("fuzzy", "jiffy", "vivid", "mamma", "puppy", "kayak"):
            if hers.my_turn:
                await hers.guess(word)
        await theirs.resign()

    await asyncio.gather(against_the_house(), between_people())


async def accounts(url, ada, gone):
    """Gives two tokens that must never work again."""
    assert (await ada.rename("Ada L")).name == "Ada L"
    phone = await ada.redeem((await ada.transfer_code()).code)
    await ada.sign_out_others()
    await refused(Unauthorized, Client(url, token=phone.token).connect())
    deleted = gone.identity.token
    await gone.delete_me()
    return {"a phone that was signed out": phone.token, "a deleted player": deleted}


async def counted(client, games):
    await settled(client.history, lambda history: len(history.games) == games)
    await settled(client.stats, lambda stats: stats.rating)


def rated(board):
    """With the changelog's upgrade step: a provisional rating is no longer among the entries."""
    return [*board.entries, *getattr(board, "provisional", ())]


async def main(url):
    async with asyncio.timeout(80), AsyncExitStack() as stack:
        ada, zoe, bot, gone, watcher = [
            await stack.enter_async_context(Client(url, name=name, bot=name == "Robot"))
            for name in ("Ada", "Zoë 李", "Robot", "Gone", None)
        ]
        await alone(ada)
        left = {"german_hash": await in_german(ada), "word_100": await dailies(ada, zoe)}
        left["challenge"] = await challenge(ada, zoe, bot)
        await races(ada, zoe, bot, watcher)
        await quick_matches(ada, zoe, bot)
        tokens = await accounts(url, ada, gone)
        for client, count in [(ada, 8), (zoe, 5), (bot, 1)]:
            await counted(client, count)
        await settled(lambda: ada.leaderboard(bots=True), lambda board: len(rated(board)) == 2)
        ladder = await settled(ada.leaderboard, lambda board: len(rated(board)) == 2)
        assert {entry.name for entry in rated(ladder)} == {"Ada L", "Zoë 李"}
        day = await settled(ada.daily_leaderboard, lambda board: len(board.people) == 2)
        assert [entry.guesses for entry in day.people] == [1, None]
        stats = await ada.stats()
        assert (stats.current_streak, stats.races.played, stats.rating.games) == (1, 1, 1), stats

        left["cursor"] = (await ada.history(limit=2)).next
        left["recovery"] = (await ada.recovery_code()).code
        tokens |= {"ada": ada.identity.token, "zoe": zoe.identity.token, "bot": bot.identity.token}
    # Nothing changes any more once the server has seen everybody leave.
    async with asyncio.timeout(20), Client(url) as watcher:
        for id in games.values():
            await settled(
                lambda id=id: watcher.rest.view(id),
                lambda view: view.over or not any(p.online and not p.bot for p in view.players),
            )
    print(json.dumps(left | {"games": games, "tokens": tokens}))


asyncio.run(main(sys.argv[1]))
