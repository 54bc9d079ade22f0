import asyncio

import pytest

import wordrace_client as sdk
from tests.support.waiting import eventually


def words(game):
    return [row.word for row in game.view.me.rows]


async def lose_the_reply(relay, command):
    """Start a command, and cut the connection once the server has answered it."""
    relay.lose_replies()
    pending = asyncio.create_task(command)
    await eventually(lambda: relay.lost)
    relay.cut()
    return await pending


async def test_a_guess_outlasts_a_killed_server(start_server, redis_url, player):
    server = start_server(redis_url=redis_url)
    ada, bob = await player("Ada", server.url), await player("Bob", server.url)
    race = await ada.create(mode="race", word="crane", countdown=0)
    his = await bob.join(race.id)
    await race.start()
    await race.guess("slate")
    states = ada.states()
    assert await anext(states) == "connected"

    server.kill()
    pending, stats = asyncio.create_task(race.guess("trace")), asyncio.create_task(ada.stats())
    assert await anext(states) == "reconnecting"
    await asyncio.to_thread(server.start)
    assert await anext(states) == "connected"
    await pending
    assert words(race) == ["slate", "trace"]
    assert (await stats).played == 0
    await his.wait_for(lambda view: len(view.rivals[0].rows) == 2)


@pytest.mark.parametrize("word", ["slate", "crane"], ids=["mid-game", "the last guess"])
async def test_a_guess_whose_reply_is_lost_fills_one_row(player, relay, word):
    game = await (await player(url=relay.url)).create(word="crane")
    await lose_the_reply(relay, game.guess(word))
    assert word.encode() in relay.lost
    assert words(game) == [word]


async def test_a_rest_guess_is_repeated_only_with_its_row(player, relay):
    ada = await player(url=relay.url)
    id = (await ada.rest.create(word="crane")).id
    await lose_the_reply(relay, ada.rest.guess(id, "slate", row=1))
    relay.lost = b""
    with pytest.raises(sdk.Unavailable):
        await lose_the_reply(relay, ada.rest.guess(id, "mound"))
    assert [row.word for row in (await ada.rest.view(id)).me.rows] == ["slate", "mound"]


async def test_create_and_add_bot_are_never_repeated(player, relay):
    ada = await player(url=relay.url)
    with pytest.raises(sdk.Unavailable):
        await lose_the_reply(relay, ada.create(mode="race", seats=5))
    await ada.ping()
    [id] = ada.unfinished
    race = await ada.watch(id)
    relay.lost = b""
    with pytest.raises(sdk.Unavailable):
        await lose_the_reply(relay, race.add_bot("random"))
    assert (await race.ready()).player_count == 2


async def test_a_command_is_repeated_after_unavailable_and_not_before_retry_after(player, relay):
    game = await (await player(url=relay.url)).create(word="crane")
    relay.lose_replies()
    pending = asyncio.create_task(game.guess("slate"))
    loop = asyncio.get_running_loop()
    for sent, refusal in enumerate([{"code": "unavailable"}, {"code": "rate_limited"}], 1):
        await eventually(lambda sent=sent: relay.lost.count(b'"ref"') == sent)
        refused_at = loop.time()
        relay.inject({"type": "error", "ref": 2 + sent, "detail": "", "retry_after": 0.4} | refusal)
        await eventually(lambda sent=sent: relay.lost.count(b'"ref"') > sent)
        assert loop.time() - refused_at >= 0.39
    relay.cut()
    await pending
    assert words(game) == ["slate"]


async def test_an_idle_client_notices_a_silently_dead_connection(player, relay):
    ada, bob = await player("Ada", relay.url, timeout=0.7), await player("Bob")
    race = await ada.create(mode="race")
    relay.lose_replies()
    await bob.join(race.id)
    await race.wait_for(lambda view: view.player_count == 2)
    assert relay.sockets_opened >= 2


async def test_a_slow_answer_is_not_called_a_lost_connection(player, relay):
    ada = await player(url=relay.url, timeout=0.3, patience=0)
    await ada.info()
    relay.lose_replies()
    with pytest.raises(sdk.Unavailable, match=r"did not answer within 0\.9 s"):
        await ada.stats()


async def test_patience_runs_out_for_everyone_who_waits(player, relay):
    ada = await player(url=relay.url, patience=0.5)
    game = await ada.create()
    relay.refusing = True
    relay.cut()
    waits = [game.guess("crane"), game.finished(), ada.quick_match()]
    for outcome in await asyncio.gather(*waits, return_exceptions=True):
        assert isinstance(outcome, sdk.Unreachable)
    assert ada.state == "closed"


async def test_a_lost_reply_does_not_spend_a_transfer_code(player, relay):
    ada, phone = await player(), await player("Phone", relay.url)
    code = (await ada.transfer_code()).code
    await phone.me()
    assert (await lose_the_reply(relay, phone.redeem(code))).id == ada.player.id
    assert (await ada.devices()).others == 1
    with pytest.raises(sdk.Unauthorized):
        await phone.redeem(code)


async def test_a_signed_out_device_does_not_come_back(player, relay):
    ada = await player()
    identity = await ada.redeem((await ada.transfer_code()).code)
    game = await (await player(url=relay.url, token=identity.token)).create()
    await ada.sign_out_others()
    with pytest.raises(sdk.Unauthorized):
        await game.finished()
    assert relay.sockets_opened == 1


@pytest.mark.parametrize("code", [1009, 1011, 1012, 1013, 4408, 4999])
async def test_the_close_code_says_whether_to_come_back(player, relay, code):
    ada = await player(url=relay.url)
    relay.hang_up(code)
    await eventually(lambda: ada.state == "closed" or relay.sockets_opened == 2)
    assert (ada.state == "closed") == (code == 4999)
