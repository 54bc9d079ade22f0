import asyncio

import pytest

import wordrace_client as sdk
from tests.support.waiting import eventually
from wordrace_client.transport.socket import Socket


def words(game):
    return [row.word for row in game.view.me.rows]


async def lose_the_reply(relay, command):
    """Start a command, and cut the connection once the server has answered it."""
    relay.lose_replies()
    pending = asyncio.create_task(command)
    await eventually(lambda: relay.lost.endswith(b"}"))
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


async def test_whatever_creates_is_repeated_and_makes_one(player, relay):
    ada = await player(url=relay.url)

    async def after_a_loss(command):
        await asyncio.gather(ada.ping(), ada.info())
        relay.lost = b""
        made = await lose_the_reply(relay, command)
        return made, relay.lost

    for create, field in [
        (lambda: ada.create(mode="race", seats=5), "id"),
        (ada.rest.create, "id"),
        (ada.create_match, "id"),
        (lambda: ada.create_challenge("crane"), "id"),
        (lambda: ada.create_league("Family"), "id"),
        (lambda: ada.new_player("Bob"), "token"),
        (ada.transfer_code, "code"),
        (ada.recovery_code, "code"),
    ]:
        made, lost = await after_a_loss(create())
        assert getattr(made, field).encode() in lost

    race, match = await ada.create(mode="race", seats=5), await ada.create_match()
    assert (await after_a_loss(race.add_bot("random")))[0].player_count == 2
    assert (await after_a_loss(ada.rest.add_bot(race.id, "random")))[0].player_count == 3
    assert len((await after_a_loss(match.add_bot("random")))[0].standings) == 2


@pytest.mark.parametrize("another_run", [False, True])
async def test_asking_again_after_giving_up_makes_one(player, relay, tmp_path, another_run):
    options = {"url": relay.url, "cache_dir": tmp_path if another_run else None}
    ada = await player(patience=0, **options)
    await ada.info()
    with pytest.raises(sdk.Unavailable):
        await lose_the_reply(relay, ada.create_league("Family"))
    if another_run:
        ada = await player(token=ada.identity.token, **options)
    made = await asyncio.gather(*(ada.create_league("Family") for _ in range(2)))
    assert sorted(league.id.encode() in relay.lost for league in made) == [False, True]
    assert len(await ada.leagues()) == 2


async def test_a_full_server_is_not_waited_for(player, relay):
    ada = await player(url=relay.url)
    relay.lose_replies()
    pending = asyncio.create_task(ada.create())
    await eventually(lambda: relay.lost)
    full = {"code": "unavailable", "reason": "server_full", "detail": "Nearly full"}
    relay.inject({"type": "error", "ref": 2} | full)
    with pytest.raises(sdk.Unavailable, match="Nearly full"):
        await pending


async def test_a_lost_welcome_makes_one_player(relay, monkeypatch):
    ask = Socket.ask

    async def unanswered(socket, command):
        monkeypatch.undo()
        return await lose_the_reply(relay, ask(socket, command))

    monkeypatch.setattr(Socket, "ask", unanswered)
    ada = sdk.Client(relay.url, name="Ada")
    with pytest.raises(sdk.Unreachable):
        await ada.connect()
    async with ada:
        assert ada.identity.token.encode() in relay.lost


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
