import json

import pytest

from tests.support.waiting import eventually
from wordrace.protocol import Guess, NewPlayer, Pong
from wordrace.refusals import BadRequest
from wordrace.rules import Options
from wordrace_server.realtime.outbox import Outbox
from wordrace_server.services.caller import Caller


class Player:
    """Plays solo games through the services, for sockets to follow."""

    def __init__(self, node):
        self.node, self.caller = node, Caller("test")

    async def begin(self):
        return (await self.node.create_game(self.caller, Options(word="crane")))[0]

    async def guess(self, game, times=1):
        for _ in range(times):
            await self.node.games.act(self.caller, game, Guess(game.id, "slate"))

    async def followed_by(self, ends, *games):
        outbox = Outbox(ends.line)
        for game in games:
            await outbox.answer(game, None, game.change)
        await ends.received()
        return outbox


@pytest.fixture
async def ada(node):
    ada = Player(node)
    await node.players.register(ada.caller, NewPlayer("Ada"))
    return ada


@pytest.fixture
async def game(ada):
    game = await ada.begin()
    await game.refresh()
    return game


async def views(ends):
    """The game, the number of rows and the ref of each view that has been sent."""
    messages = map(json.loads, await ends.received())
    return [(m["game"]["id"], len(m["game"]["players"][0]["rows"]), m.get("ref")) for m in messages]


async def test_each_change_is_pushed_once(ada, game, ends):
    outbox, pushed = await ada.followed_by(ends, game), []
    outbox.subscriptions[game].shown = pushed.append
    await ada.guess(game, times=2)
    outbox.push(game)
    assert await views(ends) == [(game.id, 1, None), (game.id, 2, None)]
    assert pushed == [game, game]


async def test_a_slow_socket_delays_nobody_and_gets_only_the_latest_of_each_game(
    ada, game, open_socket
):
    slow, quick, other = await open_socket(), await open_socket(), await ada.begin()
    await other.refresh()
    await ada.followed_by(slow, game, other)
    await ada.followed_by(quick, game)
    slow.congest()
    await ada.guess(game, times=2)
    await ada.guess(other, times=2)
    await ada.guess(game)
    assert await views(quick) == [(game.id, rows, None) for rows in (1, 2, 3)]
    await slow.catch_up()
    await eventually(lambda: not slow.line.congested)
    assert await views(slow) == [(game.id, 3, None), (other.id, 2, None)]


async def test_a_slow_socket_gets_every_reply_and_no_push_that_repeats_one(ada, game, ends):
    outbox = await ada.followed_by(ends, game)
    ends.congest()
    await ada.guess(game)
    outbox.message(Pong(ref=6))
    outbox.push(game, True, 7)
    await ends.catch_up()
    assert [json.loads(text)["ref"] for text in await ends.received()] == [6, 7]


async def test_a_reply_takes_the_place_of_the_push_for_its_command(ada, game, ends):
    outbox = await ada.followed_by(ends, game)
    await outbox.answer(game, 7, lambda: ada.guess(game))
    assert await views(ends) == [(game.id, 1, 7)]


async def test_a_change_during_a_refused_command_is_pushed_after_it(ada, game, ends):
    outbox = await ada.followed_by(ends, game)

    async def refused():
        await ada.guess(game)
        ends.line.on_drain()
        assert await views(ends) == []
        raise BadRequest("No")

    with pytest.raises(BadRequest):
        await outbox.answer(game, 7, refused)
    assert await views(ends) == [(game.id, 1, None)]


async def test_nothing_is_owed_for_a_game_that_was_dropped(ada, game, ends):
    outbox = await ada.followed_by(ends, game)

    async def dropping():
        await ada.guess(game)
        outbox.drop(game)

    await outbox.answer(game, 7, dropping)
    await ada.guess(game)
    assert await views(ends) == []


async def test_closing_leaves_every_game(ada, game, ends):
    outbox = await ada.followed_by(ends, game, other := await ada.begin())
    outbox.close()
    assert not game.audience.followers | other.audience.followers
    assert ends.line.on_drain is None


async def test_a_round_that_begins_during_a_refused_command_for_it_is_followed(ada, game, ends):
    outbox = await ada.followed_by(ends)

    async def refused():
        outbox.attach(game)
        raise BadRequest("No")

    with pytest.raises(BadRequest):
        await outbox.answer(game, 7, refused)
    await ada.guess(game)
    assert await views(ends) == [(game.id, 0, None), (game.id, 1, None)]
