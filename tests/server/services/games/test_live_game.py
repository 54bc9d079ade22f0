"""Rematches, and players who have gone. Here somebody has gone after a fraction of a second."""

import pytest

from tests.support.servers import Server
from tests.support.waiting import eventually
from tests.support.wire import start_race


@pytest.fixture(scope="session")
def impatient(tmp_path_factory, redis_url):
    settings = {"redis_url": redis_url, "key_prefix": "impatient:", "away_seconds": 0.1}
    server = Server(tmp_path_factory.mktemp("impatient"), **settings).start()
    yield server
    server.stop()


@pytest.fixture
async def friends(wire, impatient):
    return impatient, *[await wire.hello(impatient, name) for name in ("Ada", "Bob", "Cy")]


async def solved_by_all(*peers, **settings):
    game = await start_race(*peers, **settings)
    for peer in peers:
        await peer.do("guess", game, word="crane")
    return game


def names(view):
    return [player["name"] for player in view["players"]]


async def test_moving_on_closes_an_open_board_so_that_every_round_is_in_the_score(ada, bob):
    game = await start_race(ada, bob, win="fewest", dictionary="one")
    scores = []
    for winner in (ada, bob, ada, bob):
        for word in ("slate", "crane"):
            assert (await winner.do("guess", game, word=word))["winner"] is None
        before, game = game, (await winner.do("rematch", game))["id"]
        await ada.do("ready", game)
        scores.append([player["wins"] for player in (await bob.do("ready", game))["players"]])
        assert (await winner.do("watch", before))["winner"] == winner.id
    assert scores == [[1, 0], [1, 1], [2, 1], [2, 2]]


@pytest.mark.parametrize("goes_first", [True, False])
async def test_a_rematch_does_not_wait_for_somebody_who_has_gone(friends, goes_first):
    _, ada, bob, cy = friends
    game = await solved_by_all(ada, bob, cy)
    if goes_first:
        await cy.socket.close()
    following = (await ada.do("rematch", game))["id"]
    await cy.socket.close()
    for peer in (ada, bob):
        await peer.do("ready", following)
    begun = await ada.pushed(lambda view: view["id"] == following and view["status"] == "playing")
    assert names(begun) == ["Ada", "Bob"]


@pytest.mark.parametrize("command", ["rematch", "join", "ready"])
async def test_somebody_who_had_gone_is_seated_again(friends, wire, command):
    server, ada, bob, cy = friends
    game = await solved_by_all(ada, bob, cy)
    await cy.socket.close()
    closed = await ada.pushed(lambda view: view["answer"] and not view["players"][2]["online"])

    async def gone():
        return (await ada.do("watch", game))["now"] > closed["now"] + 400

    await eventually(gone)
    following = await ada.do("rematch", game)
    assert names(following) == ["Ada", "Bob"]
    cy = await wire.hello(server, token=cy.token)
    back = await cy.do(command, game if command == "rematch" else following["id"])
    assert (names(back), back["you"]) == (["Ada", "Bob", "Cy"], cy.id)


async def test_the_next_player_hosts_a_lobby_whose_host_has_gone(friends):
    _, ada, bob, cy = friends
    game = (await ada.do("create", settings={"mode": "race", "seats": 5, "countdown": 0}))["id"]
    for peer in (bob, cy):
        await peer.do("join", game)
    await ada.socket.close()
    await bob.pushed(lambda view: view["host"] == bob.id and "start" in view["actions"])
    assert names(await bob.do("start", game)) == ["Bob", "Cy"]


async def test_a_rematch_has_new_names_whenever_they_were_changed(ada, bob):
    game = await solved_by_all(ada, bob)
    await ada.patch("/v1/me", name="Adele")
    await ada.do("rematch", game)
    await bob.patch("/v1/me", name="Robert")
    assert names(await bob.post(f"/v1/games/{game}/rematch")) == ["Adele", "Robert"]


async def test_a_deleted_rival_leaves_a_free_seat_and_the_lobby(ada, bob):
    game = await solved_by_all(ada, bob)
    await ada.http.delete("/v1/me")
    following = await bob.do("rematch", game)
    assert (names(following), following["host"]) == (["Bob"], bob.id)


async def test_the_first_link_leads_to_the_current_round(ada, bob, stranger):
    first = game = await solved_by_all(ada, bob, dictionary="one")
    for _ in range(3):
        game = (await ada.do("rematch", game))["id"]
        for command, fields in (("ready", {}), ("guess", {"word": "crane"})):
            for peer in (ada, bob):
                await peer.do(command, game, **fields)
    assert await stranger.get(f"/v1/codes/{first}") == {
        "kind": "game",
        "id": first,
        "current": game,
    }
