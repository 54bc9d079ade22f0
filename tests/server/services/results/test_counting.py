"""What a finished game does to ratings, statistics and the history."""

import pytest
from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import NewChallenge, Reset
from wordrace.rules import Options, lobby, timing
from wordrace_server.services.results.ratings import Ratings
from wordrace_server.store.records import JOB, RATING, ApplyResult, StoredRating


@pytest.fixture
async def node(services):
    return await services()


async def apply(live, rule):
    async def decide(game, change):
        return rule(game, change.now)

    return await live.change(decide)


async def rated_race(node, players):
    """Ada is a newcomer, and Bob is rated 1,900."""
    ada, bob = await players(node, 2)
    await node.store.write(lambda change: change.put(RATING, bob.id, StoredRating(1900, 60, 50)))
    live = await node.games.create(ada, Options(mode="race", countdown=0))
    await node.games.act(bob, live, protocol.Join(live.id))
    await apply(live, lambda game, now: replace(lobby.start(game, ada.id, now), rated=True))
    return ada, bob, live


async def shown_change(node, caller, live):
    await node.history.stats(caller.id)
    return (await node.games.read(caller, live.id)).view(caller.id, False).outcome.rating


async def test_a_win_is_worth_the_same_whether_the_rival_resigns_or_is_deleted(node, players):
    changes = []
    for deleted in (False, True):
        ada, bob, live = await rated_race(node, players)
        if deleted:
            await node.deletion.delete(bob.id)
        else:
            await node.games.act(bob, live, protocol.Resign(live.id))
        await node.games.act(ada, live, protocol.Guess(live.id, live.state.secret.answer))
        changes.append(change := await shown_change(node, ada, live))
        assert (change.before, change.after) == (
            1500,
            (await node.history.stats(ada.id)).rating.rating,
        )
        assert live.view(None, False).outcome.rating is None
    assert changes[0] == changes[1]
    assert changes[0].after > 1600
    assert await node.store.read(RATING, bob.id) is None


async def test_a_job_that_is_cut_off_after_rating_still_shows_the_change(node, players):
    ada, _, live = await rated_race(node, players)
    game = rules.guess(live.state, ada.id, live.state.secret.answer, (), node.store.now())
    game = timing.closed(game, node.store.now())
    await node.store.write(lambda change: change.put(JOB, game.id, ApplyResult(game)))
    (first, _), (second, _) = [await Ratings(node.store).apply(game) for _ in range(2)]
    assert first == second
    assert first[ada.id].after == (await node.history.stats(ada.id)).rating.rating > 1500


async def test_not_playing_against_somebody_who_resigns_gains_nothing(node, players):
    ada, bob, live = await rated_race(node, players)
    await node.games.act(bob, live, protocol.Resign(live.id))
    await apply(live, timing.closed)
    change = await shown_change(node, ada, live)
    assert (change.before, change.after) == (1500, 1500)
    assert (await node.history.stats(ada.id)).races.won == 0


@pytest.mark.parametrize("mode", ["solo", "daily"])
@pytest.mark.parametrize("guesses", [0, 1])
async def test_a_forgotten_game_counts_only_if_it_has_a_guess(node, players, mode, guesses):
    [ada] = await players(node, 1)
    live, _ = await node.create_game(ada, Options(mode=mode))
    if guesses:
        wrong = "crane" if live.state.secret.answer != "crane" else "slate"
        await node.games.act(ada, live, protocol.Guess(live.id, wrong))
    await apply(live, timing.closed)
    assert (await node.history.stats(ada.id)).played == guesses
    assert len((await node.history.games(ada.id, 10, None)).games) == guesses
    assert len(await node.history.days(ada.id)) == guesses * (mode == "daily")


async def test_to_resign_without_a_guess_is_listed_but_not_counted(node, players):
    [ada] = await players(node, 1)
    for mode in ("solo", "daily"):
        live, _ = await node.create_game(ada, Options(mode=mode))
        await node.games.act(ada, live, protocol.Resign(live.id))
    assert [past.counted for past in (await node.history.games(ada.id, 10, None)).games] == [
        False
    ] * 2
    assert await node.create_game(ada, Options(mode="daily")) == (live, False)
    await node.history.reset(ada.id, Reset(number=live.state.settings.number))
    assert (await node.history.stats(ada.id)).played == 0


async def test_an_attempt_without_a_guess_is_listed_below_those_who_tried(node, players):
    maker, idle, keen = await players(node, 3)
    challenge = await node.setting.create(maker, NewChallenge("crane"))
    for caller in (idle, keen):
        live = node.live_games.get((await node.playing.play(caller, challenge))[0])
        if caller is keen:
            await node.games.act(keen, live, protocol.Guess(live.id, "slate"))
        await apply(live, timing.closed)
    shown = await node.challenges.show(maker, challenge)
    assert [attempt.id for attempt in shown.attempts] == [keen.id, idle.id]
