import asyncio
from datetime import date
from functools import partial
from itertools import cycle

import pytest
from msgspec import structs

from wordrace.protocol import Guess, NewLeague
from wordrace.rules import Options
from wordrace.rules.days import puzzle_number
from wordrace.words import Dictionary
from wordrace_server.services.leagues import tables
from wordrace_server.store.records import DAYS, LEAGUE, StoredDay, StoredLeague
from wordrace_server.store.redis.link import RedisLink

JANUARY = date(2025, 1, 1)


@pytest.fixture
def round_trips(monkeypatch):
    """Counts the waits for Redis that some work makes, one after another.

    Every command is held back until the work can get no further, and then all go at once.
    """

    async def count(work):
        held, send, trips = [], RedisLink.send, 0

        def hold(link, *command):
            held.append((link, command, reply := asyncio.get_running_loop().create_future()))
            return reply

        with monkeypatch.context() as patch:
            patch.setattr(RedisLink, "send", hold)
            task = asyncio.ensure_future(work)
            while not task.done():
                for _ in range(10):
                    await asyncio.sleep(0)
                batch, held[:] = held[:], []
                trips += bool(batch)
                answers = await asyncio.gather(*(send(link, *ask) for link, ask, _ in batch))
                for (*_, reply), answer in zip(batch, answers, strict=True):
                    reply.set_result(answer)
        return trips, task.result()

    return count


async def fill(node, owner, members, leagues, dictionary=None):
    """Leagues of these members, who each solved every daily of January in three."""
    day = StoredDay("GAME", on_time=True, status="solved", rows=(("crane", 1000),) * 3)

    def play(change, id):
        for number in range(31):
            DAYS.set(change, id, puzzle_number(JANUARY) + number, day)

    async def replace(stored, change):
        await change.read(LEAGUE, stored.league.id)
        change.put(LEAGUE, stored.league.id, stored)

    await asyncio.gather(*(node.store.write(partial(play, id=one.id)) for one in members))
    for _ in range(leagues):
        made = await node.rosters.create(owner, NewLeague("Office", dictionary))
        league = structs.replace(made.league, members=tuple(member.id for member in members))
        await node.store.update(partial(replace, StoredLeague(league, made.expires_at)))
    return league.id


async def test_round_trips_do_not_grow_with_members_or_leagues(
    services, players, own_redis, round_trips, monkeypatch
):
    async def costs(size, leagues):
        node = await services(rate_limits=True, key_prefix=f"{own_redis['key_prefix']}{size}:")
        ada, *_ = members = await players(node, size)
        id, reader, trips = await fill(node, ada, members, leagues), node.league_tables, {}

        trips["a table"], view = await round_trips(reader.read(ada, id, "month", JANUARY))
        assert [row.points for row in view.standings] == [4 * 31] * size
        trips["the list"], views = await round_trips(reader.own(ada, "month", JANUARY))
        assert len(views) == leagues

        # The first reading of a day puts off their expiry too.
        later = node.store.now() + 2 * 86_400_000
        monkeypatch.setattr(node.store, "now", lambda: later)
        trips["a new day"], _ = await round_trips(reader.own(ada, "week", None))

        await node.dictionaries.publish("two", {5: Dictionary.of("two", ["crane"], [])})
        await node.dictionaries.offer(["two"])
        id = await fill(node, ada, members, leagues, "two")
        trips["another daily"], _ = await round_trips(reader.read(ada, id, "month", JANUARY))
        trips["both dailies"], _ = await round_trips(reader.own(ada, "month", JANUARY))
        return trips

    small = await costs(2, 1)
    assert all(small.values())
    assert await costs(200, 3) == small


async def test_your_own_result_is_there_even_if_its_job_has_not_run(services, players, monkeypatch):
    node = await services()
    (ada,) = await players(node, 1)
    await node.rosters.create(ada, NewLeague("Family"))
    game, _ = await node.create_game(ada, Options(mode="daily"))
    word = (await node.puzzles.puzzle(node.puzzles.today().number)).word.tiles
    with monkeypatch.context() as patch:
        patch.setattr(node.jobs, "run", lambda *_: asyncio.sleep(0))
        await node.games.act(ada, game, Guess(game.id, word))
    (view,) = await node.league_tables.own(ada, "day", None)
    assert (view.me.points, view.yet_to_play) == (6, [])


@pytest.mark.parametrize("everything", [False, True])
async def test_a_reset_takes_points_away_and_practice_brings_none_back(ada, bob, everything):
    path = f"/v1/leagues/{(await ada.post('/v1/leagues', 201, name='Us'))['id']}"
    await bob.post(f"{path}/join")

    async def play(peer, *words):
        game = (await peer.post("/v1/games", 201, mode="daily"))["id"]
        for word in words:
            view = await peer.do("guess", game, word=word)
        return view if view["answer"] else await peer.do("resign", game)

    lost = await play(ada, "fizzy")
    await play(bob, "fizzy", word := lost["answer"])
    await bob.get(path)  # which counts his result, so that Ada is sure to see it
    for peer, points in ((ada, [5, 0]), (bob, [0, 0])):
        which = {"all": True} if everything else {"number": lost["settings"]["number"]}
        await peer.post("/v1/me/reset", **which)
        assert (await peer.get(path))["yet_to_play"] == []
        await play(peer, word)
        assert [row["points"] for row in (await peer.get(path))["standings"]] == points


async def test_a_crowd_can_join_at_once_and_renews_a_league_once(
    services, players, traffic, monkeypatch
):
    nodes = [await services(), await services()]
    ada, *crowd = await players(nodes[0], 80)
    id = (await nodes[0].rosters.create(ada, NewLeague("School"))).league.id
    crowd = list(zip(cycle(nodes), crowd))
    await asyncio.gather(*(node.rosters.join(one, id) for node, one in crowd))

    later = nodes[0].store.now() + 2 * 86_400_000
    for node in nodes:
        monkeypatch.setattr(node.store, "now", lambda: later)
    traffic.clear()
    views = await asyncio.gather(*(n.league_tables.read(one, id, "day", None) for n, one in crowd))
    assert {len(view.standings) for view in views} == {80}
    assert traffic["commands"] < 79 * 80 * 4


async def test_other_work_goes_on_while_many_tables_are_made(services, players, monkeypatch):
    node = await services()
    ada, *_ = members = await players(node, 3)
    await fill(node, ada, members, 3)
    turn, turns = 0, []

    async def other_work():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    def noting(work):
        return lambda *args: turns.append(turn) or work(*args)

    monkeypatch.setattr(DAYS, "_found", noting(DAYS._found))
    monkeypatch.setattr(tables, "league_view", noting(tables.league_view))
    other = asyncio.create_task(other_work())
    await node.league_tables.own(ada, "month", JANUARY)
    other.cancel()
    assert len(set(turns)) == len(turns) == 6
