"""How fast a player and an address can make games."""

import asyncio
from unittest.mock import Mock

import pytest

from wordrace import protocol as p
from wordrace.refusals import RateLimited, Unavailable
from wordrace.rules import Options
from wordrace_server.store.clock import Clock

DAY = 24 * 3600


@pytest.fixture
def wait(monkeypatch):
    """Moves the nodes' clocks forward."""
    now, ahead = Clock.now, []
    monkeypatch.setattr(Clock, "now", lambda clock: now(clock) + 1000 * sum(ahead))
    return ahead.append


async def act(node, caller, command):
    if isinstance(command, p.GameCommand):
        return await node.games.act(caller, node.live_games.get(command.game), command)
    return await node.matches.act(caller, node.live_matches.get(command.match), command)


async def refusal(work):
    with pytest.raises(RateLimited) as refused:
        await work
    return refused.value


@pytest.mark.parametrize("limit", ["limit_open_games", "limit_player_games"])
async def test_a_burst_of_new_games_stops_at_the_limit(services, players, limit):
    node = await services(rate_limits=True, **{limit: 5})
    (ada,) = await players(node, 1)
    burst = (node.create_game(ada, Options()) for _ in range(20))
    await asyncio.gather(*burst, return_exceptions=True)
    assert len(await node.open_games.unfinished(ada.id)) == 5


async def test_a_burst_of_joins_stops_at_the_limit(services, players):
    node = await services(rate_limits=True, limit_open_games=5)
    ada, *hosts = await players(node, 11)
    races = [await node.games.create(host, Options(mode="race")) for host in hosts]
    await asyncio.gather(*(act(node, ada, p.Join(r.id)) for r in races), return_exceptions=True)
    assert len(await node.open_games.unfinished(ada.id)) == 5


async def test_every_way_to_a_game_counts_and_the_allowance_comes_back(wait, services, players):
    one, other = [await services(rate_limits=True, limit_player_games=5) for _ in range(2)]
    ada, bob = await players(one, 2)
    challenges = [await one.setting.create(bob, p.NewChallenge(word="crane")) for _ in range(2)]
    games = [(await node.create_game(ada, Options()))[0].id for node in (one, other)]
    for game in games:
        await act(one, ada, p.Resign(game))

    def ways(n):
        yield one.create_game(ada, Options(mode="daily", number=n))
        yield other.playing.play(ada, challenges[n])
        yield act(one, ada, p.Rematch(games[n]))

    for way in [*ways(0), *ways(0)]:  # asked for again, a game is not a new one
        await way
    more = one.create_game(ada, Options()), one.quick_match.enter(ada, Mock(), p.Queue())
    for way in [*ways(1), *more]:
        refused = await refusal(way)
        assert refused.reason == "too_many_new_games"
        assert DAY / 5 - 600 < refused.retry_after <= DAY / 5 + 1
    await one.create_game(bob, Options())
    wait(refused.retry_after + 1)
    await other.create_game(ada, Options())
    await refusal(one.create_game(ada, Options()))


async def test_an_address_is_charged_for_every_seat(services, players):
    node = await services(rate_limits=True, limit_address_boards=4)
    (ada, bob, cy), (away,) = await players(node, 3), await players(node, 1, "elsewhere")
    race = (await node.create_game(ada, Options(mode="race", seats=9)))[0].id
    await act(node, ada, p.AddBot(race, "random"))
    for guest in (bob, bob, away):
        await act(node, guest, p.Join(race))
    await node.create_game(cy, Options())
    assert (await refusal(node.create_game(cy, Options()))).reason == "too_many_boards"
    await act(node, cy, p.Join(race))
    await node.create_game(away, Options())


async def test_a_list_and_each_copy_of_it_count_by_their_size(wait, services, players):
    node = await services(rate_limits=True, limit_address_boards=100)
    (ada, bob), (away,) = await players(node, 2), await players(node, 1, "elsewhere")
    words = [p.Entry(f"{letter}at", "x" * 200) for letter in "bcfhmoprsv"]  # 2 kB, so 26 boards
    saved = await node.lists.create(ada, asked := p.NewList("Long", words))
    await node.matches.create(ada, p.NewMatch(list=saved.id))
    await node.setting.create(ada, p.NewChallenge(list=saved.id))

    empty = await node.matches.create(ada, p.NewMatch())
    for way in (
        node.lists.create(bob, asked),
        node.lists.change(ada, saved.id, p.ListChanges(words=words * 2)),
        node.matches.create(ada, p.NewMatch(list=saved.id)),
        act(node, ada, p.ChangeMatch(empty.id, p.MatchChanges(list=saved.id))),
        node.setting.create(ada, p.NewChallenge(list=saved.id)),
    ):
        refused = await refusal(way)
        assert refused.reason == "too_much_saved"
    assert await node.lists.read(ada.id, saved.id) == saved
    await node.lists.change(ada, saved.id, p.ListChanges(title="No longer than it was"))
    await node.lists.create(away, asked)
    wait(refused.retry_after + 1)
    await node.lists.create(bob, asked)


@pytest.mark.parametrize("limit", [{"limit_player_games": 2}, {"limit_address_boards": 4}, {}])
@pytest.mark.parametrize("begun_by", ["ready", "advance"])
async def test_a_round_waits_for_the_limits_and_for_memory(
    wait, services, players, limit, begun_by
):
    node = await services(rate_limits=True, **limit)
    both = [*await players(node, 1), *await players(node, 1, "elsewhere")]
    host, asked = both[0], p.NewMatch(advance=5 if begun_by == "advance" else None)
    live = await node.matches.create(host, asked)
    await act(node, both[1], p.JoinMatch(live.id))
    for number in (1, 2):
        await act(node, host, p.NextRound(live.id, number))
        await act(node, host, p.EndRound(live.id, number))
    node.heartbeat.nearly_full = not limit

    for player in both if begun_by == "ready" else ():
        await act(node, player, p.ReadyForRound(live.id, 3))
    wait(10)
    with pytest.raises(RateLimited if limit else Unavailable):
        await act(node, host, p.NextRound(live.id, 3))
    held = await live.change()
    assert (held.status, held.round, held.order) == ("between", 2, None)
    assert ("match", live.id) in await node.store.due(node.store.now(), 10)

    node.heartbeat.nearly_full = False
    wait(2 * DAY)
    assert (await live.change()).round == 3


async def test_the_defaults_leave_room_for_a_bot_contest(services):
    limits = (await services(rate_limits=True)).limits
    await limits.count_game("host", "lab", True, 100 * 1000 + 2315)
    await limits.count_game("teacher", "lab", False, 2000 * 100)
    for bot in (True, False):
        await limits.before_game("host", "lab", bot)
    await limits.count_game("host", "lab", True, 250_000 - 102_315 + 1)
    assert (await refusal(limits.before_game("host", "lab", True))).retry_after <= 18
    await limits.before_game("pupil", "lab", False)
