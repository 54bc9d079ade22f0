"""A bot's page, and what is kept of the ladder."""

import pytest
from msgspec.structs import replace

from wordrace import protocol
from wordrace.protocol import LadderGame, NewPlayer, Rivalry
from wordrace.refusals import NotFound
from wordrace.rules import Options, lobby
from wordrace.rules.names import DELETED
from wordrace_server.services.caller import Caller
from wordrace_server.services.results import ladder
from wordrace_server.store.records import CAREER, GAME, JOB, PLAYED, ApplyResult

HOUR = 3600_000


@pytest.fixture
async def node(services):
    return await services()


@pytest.fixture
async def bots(node):
    callers = [Caller("home") for _ in range(3)]
    for name, caller in zip(("One", "Two", "Three"), callers, strict=True):
        await node.players.register(caller, NewPlayer(name, bot=True))
    return callers


async def duel(node, one, other, drawn=False, rated=True):
    """A game on the ladder, which the first wins unless it is drawn."""
    live = await node.games.create(one, Options(mode="race", countdown=0, win="fewest_tied"))
    await node.games.act(other, live, protocol.Join(live.id))

    async def begin(game, change):
        return replace(lobby.start(game, one.id, change.now), quick=True, rated=rated)

    await live.change(begin)
    solve = protocol.Guess(live.id, live.state.secret.answer)
    await node.games.act(other, live, solve if drawn else protocol.Resign(live.id))
    await node.games.act(one, live, solve)
    await node.history.stats(one.id)
    await node.jobs.run(live.id)
    return live.state


async def hours_kept(node, game):
    return round((await node.store.call(GAME, game.id, "PTTL")) / HOUR)


async def test_a_page_has_the_record_against_each_rival_and_the_latest_games(node, bots):
    one, two, three = bots
    for players in (one, three), (one, two), (two, one), (one, two), (one, two, True):
        last = await duel(node, *players)
    page = await node.bots.page(one.id)
    assert (page.name, page.games, page.provisional, page.online) == ("One", 5, True, False)
    assert page.against == [Rivalry(two.id, "Two", 2, 1, 1), Rivalry(three.id, "Three", 1, 0, 0)]
    assert page.recent[0] == LadderGame(last.id, two.id, "Two", "drawn", last.active_at)
    assert [game.result for game in page.recent] == ["drawn", "won", "lost", "won", "won"]
    assert (await node.bots.page(two.id)).against == [Rivalry(one.id, "One", 1, 1, 2)]

    await node.deletion.delete(two.id)
    page = await node.bots.page(one.id)
    assert ([rival.name for rival in page.against], page.recent[0].rival_name) == (
        ["Three"],
        DELETED,
    )
    assert await node.store.read(CAREER, two.id) is None
    with pytest.raises(NotFound):
        await node.bots.page(two.id)


@pytest.mark.parametrize("rated", [True, False])
async def test_a_game_is_kept_while_either_bot_lists_it(node, bots, monkeypatch, rated):
    monkeypatch.setattr(ladder, "KEPT_GAMES", 2)
    one, two, three = bots
    first = await duel(node, one, two, rated=rated)
    others = [await duel(node, one, three, rated=rated) for _ in range(3)]
    assert [await hours_kept(node, game) for game in (first, *others)] == [720, 1, 720, 720]
    for _ in range(2):
        await duel(node, two, three, rated=rated)
    assert [await hours_kept(node, game) for game in (first, *others)] == [1, 1, 720, 720]
    history = await node.history.games(one.id, 10, None)
    assert [past.id for past in history.games] == [game.id for game in others[:0:-1]]
    assert (await node.history.stats(one.id)).races.won == 4
    assert await PLAYED.score(node.store, one.id, first.id) <= node.store.now() + HOUR

    await node.deletion.delete(one.id)
    kept = await node.store.read(GAME, first.id)
    assert (kept.game.seat(one.id).name, await hours_kept(node, first)) == (DELETED, 1)


async def test_only_the_latest_rivals_are_kept(node, bots, monkeypatch):
    monkeypatch.setattr(ladder, "KEPT_RIVALS", 1)
    one, two, three = bots
    for rival in two, two, three:
        await duel(node, one, rival)
    assert [rival.name for rival in (await node.bots.page(one.id)).against] == ["Three"]


@pytest.mark.parametrize("rated", [True, False])
async def test_a_job_that_runs_again_adds_nothing(node, bots, rated):
    game = await duel(node, *bots[:2], rated=rated)
    before = await node.bots.page(bots[0].id)
    await node.store.write(lambda change: change.put(JOB, game.id, ApplyResult(game)))
    await node.jobs.run(game.id)
    assert await node.bots.page(bots[0].id) == before
    assert (len(before.recent), len(before.against)) == (1, rated)


async def test_only_bots_have_a_page(ada, stranger):
    page = await stranger.get("/v1/bots/house-expert")
    assert (page["house"], page["online"]) == (True, True)
    for id in (ada.id, "house-nobody", "%7Bx%7D", "Z" * 3000):
        assert (await stranger.get(f"/v1/bots/{id}", 404))["reason"] == "no_bot_here"


async def test_a_page_is_as_closed_as_the_leaderboards(wire, start_server):
    path, closed = "/v1/bots/house-expert", start_server(access_code="sesame")
    assert (await (await wire.open(closed)).get(path, 401))["reason"] == "players_only"
    await (await wire.hello(closed, "Ada", access_code="sesame")).get(path)
    off = await wire.open(start_server(leaderboards="off"))
    assert (await off.get(path, 403))["reason"] == "no_leaderboards"
