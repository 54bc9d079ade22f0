"""A name that is deleted or changed goes from everything that the server shows or stores."""

import json

import pytest

from tests.support.searching import showing
from tests.support.servers import wordrace
from tests.support.waiting import eventually
from tests.support.wire import finished, open_match, play_round, start_race
from wordrace.protocol import Guess, Join, NewChallenge, NewMatch, Resign, Start
from wordrace.protocol.replay import read_replay, verify
from wordrace.refusals import NotInWordList, Unauthorized, Unavailable
from wordrace.rules import Options, arrival
from wordrace_server.services.migrations import migrate
from wordrace_server.store.commits import Store
from wordrace_server.store.records import GAME, PLAYER

NAME, DELETED = "Zebedee", "Deleted player"


def names(view):
    return [player["name"] for player in view["players"]]


async def given_up(peer, **settings):
    game = (await peer.do("create", settings=settings))["id"]
    await peer.do("resign", game)
    return game


async def race(*players, **settings):
    game = await start_race(*players, dictionary="one", **settings)
    for player in players:
        await player.do("guess", game, word="crane")
    return game


async def play_everything(wire, server, zeb, bob):
    """Gives the ids by kind. The games that follow the reset are the only ones in his history."""
    games = [await race(zeb, bob), await given_up(zeb, dictionary="one")]
    games.append(await given_up(zeb, mode="daily", number=100))
    await given_up(bob, mode="daily", number=100)
    await zeb.post("/v1/me/reset", all=True)
    today = (await bob.do("create", settings={"mode": "daily"}))["id"]
    word = (await bob.do("resign", today))["answer"]
    games.append((await zeb.do("create", settings={"mode": "daily"}))["id"])
    await zeb.do("guess", games[-1], word=word)
    games.append(await race(bob, zeb))
    games.append((await bob.do("rematch", games[-1]))["id"])

    abandoned = (await bob.do("create", settings={"mode": "race", "seats": 3}))["id"]
    await zeb.do("join", abandoned)
    games += [abandoned, await start_race(zeb, bob), await start_race(zeb, bob)]
    await zeb.do("resign", games[-1])

    for player in (zeb, bob):
        await player.ask("queue")
    games.append((await zeb.pushed(lambda v: v["quick"] and v["status"] == "playing"))["id"])
    for player in (bob, zeb):
        await player.do("guess", games[-1], word="fuzzy")
        await player.do("resign", games[-1])

    challenges = []
    for maker, friend in ((zeb, bob), (bob, zeb)):
        challenges.append((await maker.post("/v1/challenges", 201, game=games[0]))["id"])
        games.append((await friend.post(f"/v1/challenges/{challenges[-1]}/play", 201))["id"])
        await friend.do("guess", games[-1], word="crane")

    cy = await wire.hello(server, "Cy")
    matches = [await open_match(bob, zeb, cy, words=["crane", "crane"]) for _ in range(4)]
    for match in matches:
        games.append((await play_round(match, 1, bob, "crane", zeb, bob, cy))["game"])
    ended, left, kicked, playing = matches
    await bob.do("end", match=ended)
    await zeb.do("leave", match=left)
    await bob.do("kick", match=kicked, player=zeb.id)
    games.append((await bob.do("next", match=playing, round=2))["game"])

    leagues = []
    for owner, member in ((zeb, bob), (bob, zeb)):
        leagues.append((await owner.post("/v1/leagues", 201, name="Family"))["id"])
        await member.post(f"/v1/leagues/{leagues[-1]}/join")
    ids = {"games": games, "challenges": challenges, "matches": matches, "leagues": leagues}
    return ids, abandoned


@pytest.mark.slow
@pytest.mark.parametrize("by", ["himself", "the host", "renaming"])
async def test_no_route_and_no_backup_has_the_name(
    wire, start_server, own_redis, word_files, tmp_path, by
):
    server = start_server(dictionary=f"one={word_files / 'one.txt'},@en", **own_redis)
    zeb, bob = await wire.hello(server, NAME), await wire.hello(server, "Bob")
    ids, abandoned = await play_everything(wire, server, zeb, bob)
    await zeb.get("/v1/me/stats")
    before = await showing(NAME, bob, **ids)
    endings = {path.rpartition("/")[2] for path in before}
    assert endings >= {*ids["challenges"], *ids["matches"], ids["games"][0], abandoned}
    assert endings >= {"review", "replay", "results", "results.csv", "results.md", "matches"}
    assert endings >= {"people", "daily", "leagues", *ids["leagues"]}

    if by == "renaming":
        await zeb.patch("/v1/me", name="Zed")
        assert await showing("Zed", bob, **ids) == before
    elif by == "himself":
        assert (await zeb.http.delete("/v1/me")).status_code == 200
    else:
        removed = wordrace("admin", "remove", zeb.id, "--yes", home=tmp_path, **own_redis)
        assert removed.returncode == 0, removed.stderr
    saved = wordrace("backup", file := tmp_path / "backup.jsonl", home=tmp_path, **own_redis)
    assert saved.returncode == 0, saved.stderr
    assert "Bob" in file.read_text() and NAME not in file.read_text()
    for report in ("games", "list"):
        said = wordrace("admin", report, home=tmp_path, **own_redis).stdout
        assert "Bob" in said and NAME not in said
    for peer in (await wire.hello(server), bob):
        assert await showing(NAME, peer, **ids) == set()
    replays = [path for path in before if path.endswith("/replay")]
    assert len(replays) > 8
    for path in replays:
        verify(replay := read_replay((await bob.http.get(path)).content))
        assert ("Zed" if by == "renaming" else DELETED) in [
            player.name for player in replay.game.players
        ]


async def test_those_who_are_watching_are_pushed_views_without_it(wire, nodes, bob, stranger):
    zeb = await wire.hello(nodes[0], NAME)
    forgotten = await race(zeb, bob)
    await zeb.post("/v1/me/reset", all=True)
    over, live = await race(zeb, bob), await start_race(zeb, bob)
    await zeb.get("/v1/me/stats")
    await zeb.http.delete("/v1/me")
    waiting = {over, live}
    while waiting:
        waiting.discard((await bob.pushed(lambda view: names(view) == [DELETED, "Bob"]))["id"])
    assert finished(end := await bob.do("guess", live, word="crane"))
    assert names(end) == names(await stranger.do("watch", forgotten)) == [DELETED, "Bob"]
    assert NAME not in json.dumps(stranger.pushes)
    assert names(await bob.do("rematch", forgotten)) == ["Bob"]


async def act(node, caller, command):
    return (await node.games.act(caller, node.live_games.get(command.game), command)).state


async def duel(node, host, guest):
    id = (await node.games.create(host, Options(mode="race", word="crane", countdown=0))).id
    await act(node, guest, Join(id))
    await act(node, host, Start(id))
    return id


async def test_a_deletion_that_is_cut_off_anywhere_is_finished(services, players, monkeypatch):
    node, other = await services(), await services()
    await migrate(node.store, node.settings)
    commit, left = Store._commit, None

    async def failing(store, change):
        nonlocal left
        if store is node.store and left is not None and (left := left - 1) < 0:
            raise Unavailable("Redis is away", reason="redis_down")
        return await commit(store, change)

    monkeypatch.setattr(Store, "_commit", failing)
    for commits in range(1, 50):
        left = None
        zeb, bob = await players(node, 2)
        old, live = await duel(node, zeb, bob), await duel(node, zeb, bob)
        for caller in (zeb, bob):
            await act(node, caller, Resign(old))
        match = await node.matches.create(zeb, NewMatch())
        challenge = await node.setting.create(zeb, NewChallenge(word="crane"))
        await node.history.stats(zeb.id)
        left = commits
        try:
            await node.deletion.delete(zeb.id)
            break
        except Unavailable:
            pass
        stored = await other.store.read(PLAYER, zeb.id)
        assert (stored.name, stored.tokens) == (DELETED, ())
        with pytest.raises(Unauthorized):
            await other.players.recovery_code(zeb)
        assert (PLAYER.name, zeb.id) in await other.store.due(other.store.now() + 5000, -1)

        other.timers.attend(PLAYER.name, zeb.id)
        await eventually(lambda id=zeb.id: not other.timers.attending(PLAYER.name, id))
        assert await other.store.read(PLAYER, zeb.id) is None
        shown = [(await other.games.read(bob, id)).state.seats[0] for id in (old, live)]
        assert [(seat.name, seat.status) for seat in shown] == [(DELETED, "resigned")] * 2
        assert (await other.matches.read(bob, match.id)).state.roster.members == ()
        assert (await other.challenges.show(bob, challenge)).by.name == DELETED
    assert 5 < commits < 49


async def test_a_rename_that_is_cut_off_is_finished(services, players):
    node = await services()
    zeb, bob = await players(node, 2)
    id = await duel(node, zeb, bob)
    await node.players.rename(zeb.id, "Zed")
    assert (PLAYER.name, zeb.id) in await node.store.due(node.store.now() + 5000, -1)
    node.timers.attend(PLAYER.name, zeb.id)
    await eventually(lambda: not node.timers.attending(PLAYER.name, zeb.id))
    assert (await node.games.read(bob, id)).state.seats[0].name == "Zed"
    assert (await node.store.read(PLAYER, zeb.id)).name == "Zed"
    assert (PLAYER.name, zeb.id) not in await node.store.due(node.store.now() + 5000, -1)


async def test_a_game_that_was_made_during_a_deletion_loses_the_name(services, players):
    node = await services()
    zeb, bob = await players(node, 2)
    await node.deletion.delete(zeb.id)
    id = await duel(node, bob, zeb)  # the command was already under way
    for caller in (zeb, bob):
        await act(node, caller, Resign(id))
    await node.history.stats(bob.id)
    assert [seat.name for seat in (await node.store.read(GAME, id)).game.seats] == ["P1", DELETED]


async def test_a_match_that_has_not_reached_them_is_void_at_once(services, players):
    node = await services()
    zeb, bob = await players(node, 2)
    id = await duel(node, zeb, bob)
    await node.games.amend([id], lambda game: arrival.awaiting(game, 60_000))
    await node.games.received(bob.id, id)
    await node.deletion.delete(zeb.id)
    await node.games.received(zeb.id, id)  # their socket was still open
    assert (await node.games.read(bob, id)).state.status == "cancelled"


async def test_a_guess_is_still_one_call_and_a_game_keeps_its_expiry(services, players, traffic):
    node = await services()
    zeb, bob = await players(node, 2)
    id = await duel(node, zeb, bob)
    await act(node, zeb, Guess(id, "slate"))
    await node.deletion.delete(zeb.id)
    traffic.clear()
    await act(node, bob, Guess(id, "slate"))
    with pytest.raises(NotInWordList):
        await act(node, bob, Guess(id, "zzzzz"))
    assert traffic["commands"] == 2

    await act(node, bob, Resign(id))
    before = await node.store.read(GAME, id)
    await node.deletion.delete(bob.id)
    after = await node.store.read(GAME, id)
    assert [seat.name for seat in after.game.seats] == [DELETED] * 2
    assert (after.expires_at, after.game.active_at) == (before.expires_at, before.game.active_at)
