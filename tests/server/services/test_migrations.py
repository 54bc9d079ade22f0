from msgspec.structs import replace

from wordrace.protocol import AddMatchBot, EndRound, NewMatch, NextRound
from wordrace.rules import Options
from wordrace_server.services.migrations import migrate
from wordrace_server.store.records import MATCH, ROUNDS, SUPPLY

DAY = 86_400_000


async def one_round(node, host, host_plays):
    asked = NewMatch(settings=Options(host_plays=host_plays))
    live = await node.matches.create(host, asked)
    id = live.id
    for command in *[AddMatchBot(id, "random")] * 2, NextRound(id, 1), EndRound(id, 1):
        await node.matches.act(host, live, command)
    return live


async def days_kept(node, id):
    """By the view, and by Redis for the match and for each of its parts."""
    live = node.live_matches.get(id)
    await live.refresh()
    ends = [await node.store.call(kind, id, "PEXPIRETIME") for kind in (MATCH, ROUNDS, SUPPLY)]
    ends.append(live.view(None).expires_at)
    return {round((end - node.store.now()) / DAY) for end in ends}


async def test_a_match_that_seated_a_person_lasts_as_long_as_players_do(services, players):
    node = await services(game_days=3, player_days=50)
    (host,) = await players(node, 1)
    assert await days_kept(node, (await one_round(node, host, True)).id) == {50}
    assert await days_kept(node, (await one_round(node, host, False)).id) == {3}


async def test_stored_matches_are_prolonged_once(services, players):
    node = await services(game_days=3, player_days=50)
    (host,) = await players(node, 1)
    people, bots = [(await one_round(node, host, plays)).id for plays in (True, False)]

    async def as_released(change):
        one = await change.read(MATCH, people)
        until = one.match.active_at + 3 * DAY
        change.put(MATCH, people, replace(one, kept_ms=3 * DAY, expires_at=until))

    for kept in (50, 3):
        await node.store.update(as_released)
        await migrate(node.store, node.settings)
        assert [await days_kept(node, id) for id in (people, bots)] == [{kept}, {3}]
