"""Each dictionary's own daily, through the services and on a clock that the test sets."""

from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from tests.support.restoring import restore
from wordrace.protocol import Guess, NewChallenge, NewLeague, Reset
from wordrace.refusals import BadRequest, Forbidden
from wordrace.rules import Options
from wordrace.rules.sharing import share_text
from wordrace_server.node import Node
from wordrace_server.settings import ServerSettings
from wordrace_server.starting.preparing import prepare
from wordrace_server.store import backup
from wordrace_server.store.clock import Clock
from wordrace_server.store.records import PLAYER, SERIES_DAYS

DAY = 86_400_000
#: Noon on Monday 2 January 2090.
MONDAY = 3_787_041_600_000


@pytest.fixture
async def world(services, players, monkeypatch, tmp_path, own_redis):
    """`node` has `en` for its default daily, and `changed` has `mots`, which is French."""
    world = SimpleNamespace(now=MONDAY)
    own_redis["daily_zone"] = "UTC"
    monkeypatch.setattr(Clock, "now", lambda _: world.now)
    (words := tmp_path / "mots.txt").write_text("école\nélève\nforêt\nhôtel\nbâton\n", "utf-8")
    world.settings = own_redis | {"dictionary": (f"mots={words}",), "language": ("mots=fr",)}
    await prepare(ServerSettings(**world.settings), lambda _: None)
    world.node, world.changed = await services(), await services(daily_dictionary="mots")
    await world.node.dictionaries.offer(["en", "mots"], for_ms=30 * DAY)
    world.ada, world.bob = await players(world.node, 2)
    return world


async def begin(node, caller, dictionary=None, **options):
    asked = Options(mode="daily", dictionary=dictionary, **options)
    return await node.games.read(caller, (await node.create_game(caller, asked))[0].id)


async def solve(node, caller, dictionary=None, **options):
    live = await begin(node, caller, dictionary, **options)
    await node.games.act(caller, live, Guess(live.id, live.state.secret.answer))
    await node.jobs.run(live.id)
    return live.state


async def streaks(node, caller, *names):
    return [(await node.history.stats(caller.id, name)).current_streak for name in names]


async def on_the_board(node, *names):
    today = node.puzzles.today().number
    days = [(await node.puzzles.series(name)).day(today) for name in names]
    return [len((await node.leaderboards.daily(None, day, today)).people) for day in days]


async def points(node, caller):
    return [view.me.points for view in await node.league_tables.own(caller, "week", None)]


async def test_a_dictionary_has_its_own_word_streak_board_and_leagues(world):
    node, ada, bob = world.node, world.ada, world.bob
    for name in (None, "mots"):
        await node.rosters.create(ada, NewLeague("Us", name))
        world.now += 1
    first = await solve(node, ada, "mots")
    world.now += DAY
    french, english = await solve(node, ada, "mots"), await solve(node, ada)

    assert first.secret.answer != french.secret.answer
    assert (await begin(node, bob, "mots")).state.secret.answer == french.secret.answer
    assert (french.settings.language, french.secret.word.spelt.isascii()) == ("fr", False)
    headings = [share_text(g.settings, g.seats[0].rows).split()[1] for g in (french, english)]
    assert headings == ["mots", str(english.settings.number)]
    assert (await begin(node, ada, "en")).id == english.id
    assert await streaks(node, ada, None, "en", "mots") == [1, 1, 2]
    assert [len(await node.history.days(ada.id, name)) for name in (None, "mots")] == [1, 2]
    assert (await on_the_board(node, None, "mots"), await points(node, ada)) == ([1, 1], [6, 12])

    await node.history.reset(ada.id, Reset(number=french.settings.number), "mots")
    assert (await begin(node, ada, "mots")).state.practice
    assert await streaks(node, ada, None, "mots") == [1, 0]
    assert (await on_the_board(node, None, "mots"), await points(node, ada)) == ([1, 0], [6, 6])
    await node.history.reset(ada.id, Reset(all=True), "en")
    assert (await points(node, ada), (await node.history.stats(ada.id)).played) == ([0, 6], 1)
    await node.history.reset(ada.id, Reset(all=True))
    assert await points(node, ada) == [0, 0]


@pytest.mark.parametrize(("hidden", "finished"), [("mots", None), (None, "mots")])
async def test_finishing_one_daily_reveals_no_other(world, hidden, finished):
    node, ada, bob = world.node, world.ada, world.bob
    game = await solve(node, ada, hidden)
    challenge = await node.setting.create(ada, NewChallenge(game=game.id))
    await solve(node, bob, finished)
    await solve(node, bob, hidden, number=game.settings.number - 1)

    assert not await node.spoilers.knows_word(bob.id, game)
    with pytest.raises(Forbidden, match="No spoilers"):
        await node.setting.create(bob, NewChallenge(game=game.id))
    shown = await node.challenges.show(bob, challenge)
    assert (shown.spoils_daily, shown.spoils_series) == (game.settings.number, hidden)

    await solve(node, bob, hidden)
    assert await node.spoilers.knows_word(bob.id, game)
    assert (await node.challenges.show(bob, challenge)).spoils_daily is None


async def test_a_change_of_the_default_breaks_no_streak_and_gives_no_second_try(world):
    before, after, ada, bob = world.node, world.changed, world.ada, world.bob
    await before.rosters.create(ada, NewLeague("Follows the default", "en"))
    await before.rosters.create(bob, NewLeague("French", "mots"))
    for _ in range(2):
        world.now += DAY
        english, french = await solve(before, ada), await solve(before, bob, "mots")

    assert {(await begin(after, ada, name)).id for name in (None, "mots", "en")} == {english.id}
    assert {(await begin(after, bob, name)).id for name in (None, "mots")} == {french.id}

    world.now += DAY
    games = [await solve(after, ada), await solve(after, bob, "mots")]
    assert len({(game.secret.answer, game.settings.series) for game in games}) == 1
    assert await streaks(after, ada, None, "mots", "en") == [3, 3, 2]
    assert await streaks(after, bob, None, "mots", "en") == [3, 3, 0]
    assert (await solve(after, ada, "en")).settings.series == "en"
    assert await streaks(after, ada, "en") == [3]
    assert (await points(after, ada), await points(after, bob)) == ([18], [18])

    # And back again.
    assert await streaks(before, ada, None) == await streaks(before, bob, "mots") == [3]


async def test_a_hosts_order_is_folded_and_is_for_the_default_daily_alone(world, tmp_path):
    (order := tmp_path / "order.txt").write_text("CŒUR\nÉcole\n", "utf-8")
    settings = ServerSettings(**world.settings, daily_dictionary="mots", daily_order=str(order))
    words = await prepare(settings, lambda _: None)
    async with AsyncExitStack() as stack:
        stack.push_async_callback((node := Node(settings, words)).stop)
        await node.connect()
        await node.heartbeat.beat()
        for tiles, spelt in (("coeur", "cœur"), ("ecole", "école")):
            secret = (await solve(node, world.ada)).secret
            assert (secret.answer, secret.word.spelt) == (tiles, spelt)
            assert (await solve(node, world.ada, "en")).secret.answer != tiles
            world.now += DAY
        for _ in range(5):
            assert (await solve(node, world.ada)).secret.answer != "ecole"
            world.now += DAY


@pytest.mark.parametrize("word", ["garçon", "größe", "ｃｒａｎｅ"])
async def test_a_hosts_list_with_a_shipped_name_keeps_its_order(players, tmp_path, own_redis, word):
    (words := tmp_path / "words.txt").write_text(f"{word}\n", "utf-8")
    daily = {"dictionary": (f"fr={words}",), "daily_dictionary": "fr", "daily_order": str(words)}
    settings = ServerSettings(**own_redis, **daily, language=("fr=none",), daily_zone="UTC")
    order = await prepare(settings, lambda _: None)
    async with AsyncExitStack() as stack:
        stack.push_async_callback((node := Node(settings, order)).stop)
        await node.start()
        game = await solve(node, *await players(node, 1))
        assert (game.secret.answer, game.settings.language) == (word, None)


async def test_its_days_are_backed_up_and_go_with_their_player(world):
    node, ada, store = world.node, world.ada, world.node.store
    game = await solve(node, ada, "mots")
    records = [record async for record in backup.dump(store)]
    await backup.clear(store)
    await restore(store, records)
    await node.dictionaries.offer(["mots"])

    assert await streaks(node, ada, "mots") == await on_the_board(node, "mots") == [1]
    assert (await begin(world.node, world.bob, "mots")).state.secret.answer == game.secret.answer
    expiries = {await store.call(kind, ada.id, "PEXPIRETIME") for kind in (PLAYER, SERIES_DAYS)}
    assert len(expiries) == 1
    await node.deletion.delete(ada.id)
    assert (await SERIES_DAYS.all(store, ada.id), await on_the_board(node, "mots")) == ({}, [0])


async def test_a_withdrawn_dictionary_is_refused_but_its_leagues_can_be_read(world):
    node, ada = world.node, world.ada
    league = await node.rosters.create(ada, NewLeague("French", "mots"))
    day = (await solve(node, ada, "mots")).settings.date
    world.now += 31 * DAY
    with pytest.raises(BadRequest, match="This server has: "):
        await begin(node, ada, "mots")
    assert (await node.league_tables.read(ada, league.league.id, "day", day)).me.points == 6
