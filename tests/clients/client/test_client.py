import asyncio
import logging
import socket
import ssl
import subprocess
import sys
import time

import msgspec
import pytest
import trustme

import wordrace_client as sdk
from tests.support.relay import Relay
from wordrace.words import shipped
from wordrace_client import Client
from wordrace_client.transport import network


async def test_two_players_race_to_a_result_and_a_rematch(player):
    ada, bob, fan = await player("Ada"), await player("Bob"), await player(None)
    race = await ada.create(mode="race", word="crane", countdown=0, clock=60)
    his = await bob.join((await ada.invitation(race.id)).url.lower())
    watched = await fan.watch(race.id)
    await asyncio.gather(race.ready(), his.ready(), race.started())
    assert race.my_turn
    assert 50 < race.time_left <= 60

    await his.guess("trace")
    view = await race.wait_for(lambda view: view.rivals[0].rows)
    assert (view.rivals[0].rows[0].word, view.rivals[0].rows[0].marks) == (None, "BGGYG")
    await race.guess("CRANE")
    await his.resign()
    assert [view async for view in watched][-1].winner == ada.player.id

    again = await race.rematch()
    assert (await his.wait_for(lambda view: view.rematch)).rematch == again.id
    assert (await ada.replay(race.id)).game.answer == (await bob.review(race.id)).answer == "crane"


async def test_guesses_sent_together_fill_rows_in_order(player):
    game = await (await player()).create(word="crane")
    await asyncio.gather(*map(game.guess, ["slate", "slate", "mound"]))
    assert [row.word for row in game.view.me.rows] == ["slate", "slate", "mound"]


async def test_refusals_are_typed_and_leave_the_client_working(player):
    ada = await player()
    game = await ada.create(word="crane", difficulty="hard")
    await game.guess("trace")
    for refusal, attempt in [
        (sdk.NotInWordList, game.guess("zzzzz")),
        (sdk.WrongLength, game.guess("cat")),
        (sdk.HardMode, game.guess("cease")),
        (sdk.WrongRow, game.guess("crane", row=5)),
        (sdk.TooLarge, game.guess("a" * 100_000)),
        (sdk.BadRequest, game.guess("\udcff")),
        (sdk.BadRequest, ada.create(max_guesses=99)),
        (sdk.NotFound, ada.join("22222222")),
        (sdk.NotFound, ada.review("../me")),
        (sdk.NotFinished, ada.review(game.id)),
        (sdk.Unauthorized, (await player(None)).create()),
    ]:
        with pytest.raises(refusal):
            await attempt
    assert (await game.guess("crane")).me.status == "solved"


async def test_a_refusal_has_its_reason_and_parameters_by_socket_and_by_rest(player):
    ada = await player()
    game = await ada.create(word="crane")
    for attempt in (game.guess("cat"), ada.rest.guess(game.id, "cat")):
        with pytest.raises(sdk.WrongLength) as refused:
            await attempt
        assert (refused.value.reason, refused.value.params) == ("too_short", {"length": 5})


async def test_leaving_ends_the_stream_but_keeps_the_seat(player):
    ada = await player()
    game = await ada.create()
    views = game.views()
    await anext(views)
    await game.leave()
    assert [view async for view in views] == []
    with pytest.raises(sdk.Closed):
        await game.guess("crane")
    elsewhere = await player(token=ada.identity.token)
    assert elsewhere.unfinished == [game.id]
    assert (await elsewhere.watch(game.id)).my_turn


async def test_a_race_is_played_over_rest_alone(player):
    ada, bob = await player("Ada"), await player("Bob")
    id = (await ada.rest.create(mode="race", seats=4, countdown=0, word="crane")).id
    await bob.rest.join(id)
    house = (await ada.rest.add_bot(id, "random")).players[-1]
    assert (await ada.rest.kick(id, house.id)).player_count == 2
    assert (await bob.rest.ready(id)).me.ready
    await ada.rest.start(id)
    await ada.rest.guess(id, "crane", row=1)
    assert (await bob.rest.resign(id)).winner == ada.player.id
    assert (await bob.rest.rematch(id)).id == (await ada.rest.view(id)).rematch


async def test_the_other_routes_answer_in_their_types(player):
    ada = await player()
    daily = await ada.create(mode="daily", number=7)
    await daily.resign()
    assert [day.number for day in await ada.days()] == [7]
    assert "en" in [dictionary.name for dictionary in await ada.dictionaries()]
    assert "q" in (await ada.alphabet(daily.view)).alphabet
    assert "<svg" in await ada.qr_code((await ada.invitation(daily.id)).url)
    robot = await player(token=(await ada.new_player("Robot", bot=True)).token)
    assert (robot.player.name, robot.player.bot) == ("Robot", True)
    assert await ada.ping() > 0


async def test_a_bare_code_opens_a_challenge_too(player):
    made = await (await player("Ada")).create_challenge("crane", max_guesses=3)
    game = await (await player("Bob")).join(made.id.lower())
    assert (game.view.challenge, game.view.settings.max_guesses) == (made.id, 3)


async def test_dictionaries_are_fetched_once_for_each_version(start_server, tmp_path, closing):
    (words := tmp_path / "words.txt").write_text("größe\ngrüße\n", encoding="utf-8")
    server = start_server(dictionary=f"de={words}", language="de=none")
    first, second, third = [
        await closing(Client(server.url, name="Ada", cache_dir=tmp_path)) for _ in range(3)
    ]
    view, english = (await first.create(dictionary="de")).view, (await first.create()).view
    fetched = await first.dictionary(view)
    [saved] = (tmp_path / "dictionaries").iterdir()
    saved.write_text(saved.read_text().replace("größe", "wrong"))
    assert (await second.dictionary(view)).answers == ("größe", "grüße")

    server.kill()
    assert await first.dictionary(view) is fetched
    assert (await third.dictionary(view)).hash == view.dictionary_hash
    assert await third.dictionary(english) is shipped()


async def test_the_clock_is_the_servers(server, monkeypatch):
    true_time = time.time
    with monkeypatch.context() as wrong_clock:
        wrong_clock.setattr(time, "time", lambda: true_time() - 3600)
        client = Client(server.url, name="Ada")
    async with client:
        await client.create()
        assert client.now() == pytest.approx(1000 * true_time(), abs=60_000)


async def test_what_a_newer_server_sends_is_tolerated(player, relay):
    ada = await player(url=relay.url)
    game = await ada.create()

    newer = msgspec.to_builtins(game.view) | {"status": "paused", "weather": "fine"}
    for message in ({"type": "confetti"}, b"[", {"type": "game", "game": newer, "more": 1}):
        relay.inject(message)
    await game.wait_for(lambda view: view.status == "paused")

    relay.lose_replies()
    pinging = asyncio.create_task(ada.ping())
    await asyncio.sleep(0)
    relay.inject({"type": "error", "code": "too_sunny", "detail": "Go \x1b[2J outside"})
    with pytest.raises(sdk.Refusal) as caught:
        await pinging
    assert (caught.value.code, caught.value.detail) == ("too_sunny", "Go \ufffd[2J outside")
    relay.cut()


async def test_https_needs_a_trusted_certificate(server, player, closing, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    url = (await closing(Relay(server.url, context))).url
    monkeypatch.setattr(network, "tls", network.tls.__wrapped__)
    with pytest.raises(sdk.Unreachable, match="certificate is not trusted"):
        await player(url=url)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert (await (await player(url=url)).me()).name == "Ada"


async def test_no_log_or_repr_holds_the_token(player, caplog):
    caplog.set_level(logging.DEBUG)
    ada = await player(token=(await player()).identity.token)
    shown = repr([ada, ada.identity, await ada.me(), await ada.create()])
    assert "HTTP Request" in caplog.text
    assert ada.identity.token not in caplog.text + shown


async def test_a_wrong_address_fails_at_once_and_says_why(server):
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        client = Client(f"127.0.0.1:{nobody.getsockname()[1]}")
        for attempt in (client.connect, client.info):
            with pytest.raises(sdk.Unreachable, match="connection refused"):
                await attempt()
        await client.close()
    with pytest.raises(sdk.BadReply, match="does not answer like a Wordrace server"):
        await Client(f"{server.url}/elsewhere").connect()


def test_importing_the_package_loads_no_network_library():
    code = "import sys, wordrace_client; print(*{'httpx', 'websockets', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
    assert all(getattr(sdk, name) for name in sdk.__all__)
