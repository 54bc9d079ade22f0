"""The auditor is only worth what it catches."""

import asyncio
from copy import deepcopy

from msgspec.structs import replace

from tests.faults.auditor import LATE_MS, audit, audit_at_rest
from tests.faults.bot import WORDS
from tests.faults.crowd import gathered
from tests.faults.deployment import deployed, frozen
from tests.faults.overlap import overlapped
from tests.faults.snapshot import take_snapshot
from tests.support.waiting import eventually


@overlapped(seconds=120)
async def test_it_catches_a_commit_that_skips_the_stamp_check(folder):
    async with (
        deployed(folder, defect="skips_the_stamp_check") as deployment,
        gathered(deployment.url, seed=1, pace=0) as crowd,
    ):
        bots = [await crowd.bot(), await crowd.bot()]
        assert len({socket.target_port for socket in deployment.front.websockets}) == 2
        game = await bots[0].client.create(mode="race", countdown=0, word=WORDS[0])
        games = [game, await bots[1].client.join(game.id)]
        for bot, game in zip(bots, games, strict=True):
            await bot.follow(game).ready()
        for bot, game in zip(bots, games, strict=True):
            await game.started()
            await bot.guess(game, WORDS[1])
        for game in games:
            await game.wait_for(lambda view: all(player.rows for player in view.players))
        # With Redis held, both nodes decide on the same state, and neither hears of the other.
        [primary] = deployment.primaries
        for connection in primary.proxy.connections:
            connection.deaf = connection.subscriber
        with frozen(primary.server.process):
            solves = asyncio.gather(
                *(b.guess(g, WORDS[0]) for b, g in zip(bots, games, strict=True))
            )
            await eventually(lambda: primary.proxy.carrying(f'"word":"{WORDS[0]}"'.encode()) == 2)
        await solves
        for bot, game in zip(bots, games, strict=True):
            crowd.journal.saw(game.view)
            await bot.leave(game)
        assert {"lost guess", "two winners"} <= await kinds_found(deployment, crowd)


@overlapped(seconds=120)
async def test_it_catches_a_store_that_acknowledges_without_writing(folder):
    async with (
        deployed(folder, nodes=1, defect="acknowledges_without_writing") as deployment,
        gathered(deployment.url, seed=1, pace=0.01) as crowd,
    ):
        await crowd.seat(crowd.daily, 1, tables=4)
        await crowd.plays_on(20)
        await crowd.stop(timeout=2)
        assert "lost guess" in await kinds_found(deployment, crowd)


@overlapped(seconds=120)
async def test_it_catches_an_embedded_store_that_saves_after_acknowledging(folder):
    async with (
        deployed(folder, store="embedded", defect="saves_after_acknowledging") as deployment,
        gathered(deployment.url, seed=1, pace=0) as crowd,
    ):
        await crowd.daily(await crowd.bot())
        assert "lost guess" not in await kinds_found(deployment, crowd)
        [node] = deployment.nodes
        node.kill()
        await asyncio.to_thread(node.start)
        assert "lost guess" in await kinds_found(deployment, crowd)


@overlapped(seconds=120)
async def test_it_catches_results_that_are_applied_twice(folder):
    async with (
        deployed(folder, nodes=1, defect="applies_results_twice", queue_patience=600) as deployment,
        gathered(deployment.url, seed=1, pace=0) as crowd,
    ):
        await asyncio.gather(*[crowd.quick_match(await crowd.bot()) for _ in range(2)])

        async def applied():
            return not (await take_snapshot(deployment)).jobs

        await eventually(applied)
        assert await kinds_found(deployment, crowd) == {"statistics", "rating", "career"}


@overlapped(seconds=120)
async def test_it_catches_each_falsehood_in_the_records_of_a_clean_run(folder):
    async with (
        deployed(folder, nodes=1, queue_patience=600) as deployment,
        gathered(deployment.url, seed=1, pace=0) as crowd,
    ):
        await asyncio.gather(*[crowd.quick_match(await crowd.bot()) for _ in range(2)])
        findings, snapshot = await audit_at_rest(deployment, crowd.journal)
        journal = deepcopy(crowd.journal)  # the last to leave sees the other go offline
    assert findings == []
    [(id, stored)] = snapshot.games.items()
    game, seat = stored.game, stored.game.seats[0]

    def found(falsify):
        records = deepcopy(journal), deepcopy(snapshot)
        falsify(*records)
        return {finding.kind for finding in audit(*records)}

    def with_stored(**changes):
        return found(lambda _, s: s.games.update({id: replace(stored, **changes)}))

    def with_rows(rows):
        return with_stored(
            game=replace(game, roster=game.roster.with_member(replace(seat, rows=rows)))
        )

    def with_view(**changes):
        view = replace(journal.last_views[id, seat.id], **changes)
        return found(lambda j, _: j.last_views.update({(id, seat.id): view}))

    other_word = replace(seat.rows[0], word="xxxxx")
    assert "lost guess" in with_rows((other_word, *seat.rows[1:]))
    assert "doubled guess" in with_rows((*seat.rows, seat.rows[-1]))
    assert found(lambda j, _: j.winners[id].update(game.roster.ids)) == {"two winners"}
    assert "stuck" in with_stored(game=replace(game, status="playing"))
    late = stored.expires_at + game.ends_at - game.active_at + LATE_MS + 1
    assert with_stored(expires_at=late) == {"stuck"}
    assert found(lambda _, s: s.jobs.update({id: None})) == {"stuck"}
    assert with_view(status="playing") == with_view(version=1) == {"stale view"}
    assert found(lambda j, _: j.following.remove((id, seat.id))) == {"stale view"}
    assert found(lambda j, _: j.matches[seat.id].pop()) == {"matched twice"}
    assert found(lambda _, s: s.histories[seat.id].extend(snapshot.histories[seat.id])) == {
        "history"
    }
    assert found(lambda _, s: s.histories.pop(seat.id)) == {"history"}
    assert found(lambda _, s: s.tallies.pop(seat.id)) == {"statistics"}
    assert found(lambda _, s: s.ratings.pop(seat.id)) == {"rating"}
    assert found(lambda _, s: s.careers.pop(seat.id)) == {"career"}


@overlapped(seconds=120)
async def test_it_catches_rounds_that_are_counted_twice(folder):
    assert await found_in_a_match(folder, "counts_rounds_twice") == {"total"}


@overlapped(seconds=120)
async def test_it_catches_a_round_that_is_missing_from_the_results(folder):
    assert await found_in_a_match(folder, "drops_a_result") == {"round"}


@overlapped(seconds=120)
async def test_it_catches_teams_that_gain_a_sum_and_a_match_with_two_next_ones(folder):
    for defect, kind in (
        ("sums_a_teams_points", "team"),
        ("gives_everybody_their_own_next_match", "again"),
    ):
        (folder / kind).mkdir()
        async with (
            deployed(folder / kind, nodes=1, defect=defect) as deployment,
            gathered(deployment.url, seed=1, pace=0) as crowd,
        ):
            await crowd.seat(crowd.evening, 3)
            await eventually(lambda: crowd.journal.sequels, 60)
            await crowd.stop(timeout=0)
            assert await kinds_found(deployment, crowd) & {"team", "again"} == {kind}


async def found_in_a_match(folder, defect):
    async with (
        deployed(folder, nodes=1, defect=defect) as deployment,
        gathered(deployment.url, seed=1, pace=0) as crowd,
    ):
        await crowd.match(*[await crowd.bot() for _ in range(3)], scoring="points")
        return await kinds_found(deployment, crowd) & {"total", "round"}


async def kinds_found(deployment, crowd):
    return {finding.kind for finding in audit(crowd.journal, await take_snapshot(deployment))}
