"""Fills an empty Redis with one of everything, to be saved as the sample of a new format.

    python -m tests.server.store.samples.make REDIS_URL > tests/server/store/samples/format-N.json
    wordrace backup tests/server/store/samples/format-N.jsonl --redis-url REDIS_URL

A committed sample never changes. Its clock is set to 2090, so that its games stay open.
"""

import asyncio
import json
import sys
from unittest.mock import Mock, patch

from wordrace.protocol import Guess, Join, NewChallenge, NewPlayer, Queue, Ready, Resign
from wordrace.rules import Options
from wordrace.words import Dictionary
from wordrace_server.services.caller import Caller
from wordrace_server.services.quick_match import terms
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import connected
from wordrace_server.store.clock import Clock

NOW = 3_786_912_000_000


async def fill(node):
    await node.heartbeat.beat()
    await node.dictionaries.publish("en", {5: Dictionary.of("en", ["crane"], ["slate", "größe"])})
    await node.dictionaries.offer(["en"])
    await node.dictionaries.refresh()
    ada, bob = Caller(""), Caller("")
    tokens = [
        (await node.players.register(caller, NewPlayer(name))).token
        for caller, name in [(ada, "Ada"), (bob, "Zoë 李")]
    ]

    async def act(caller, command):
        await node.games.act(caller, node.live_games.get(command.game), command)

    async def create(**options):
        return (await node.create_game(ada, Options(**options)))[0].id

    daily = await create(mode="daily", number=1000)
    await act(ada, Guess(daily, "crane"))
    for caller in (ada, bob):
        await node.quick_match.enter(caller, waiter := Mock(), Queue())
    await node.quick_match.leave(waiter)  # which tells of the match at once
    (rated,) = waiter.matched.call_args.args
    await act(bob, Resign(rated))
    Clock.now.return_value += 9000
    await act(ada, Guess(rated, "crane"))
    await node.jobs.run(rated)
    await node.jobs.run(daily)
    race = await create(mode="race", countdown=0)
    for caller, command in [(bob, Join), (ada, Ready), (bob, Ready)]:
        await act(caller, command(race))
    await act(ada, Guess(race, "größe"))
    challenge = await node.setting.create(bob, NewChallenge(word="slate"))
    recovery = (await node.players.recovery_code(ada)).code
    node.timers.attend = Mock(return_value=None)  # leaves the last result as a pending job
    await act(ada, Resign(await create()))
    return {"tokens": tokens, "recovery": recovery, "race": race, "challenge": challenge}


async def main(url):
    with (
        patch.object(Clock, "now", Mock(return_value=NOW)),
        patch.object(terms, "RATED_ANSWERS", 1),
    ):
        async with connected(ServerSettings(redis_url=url)) as node:
            print(json.dumps(await fill(node), indent=2))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
