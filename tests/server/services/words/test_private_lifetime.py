"""A player's own list is stored only for as long as that player, or something that uses it."""

import pytest

from wordrace import protocol
from wordrace.refusals import Forbidden
from wordrace.rules import Options
from wordrace.words import Dictionary
from wordrace_server.services.words import dictionaries
from wordrace_server.store import backup
from wordrace_server.store.records import LOAN, WORDS

DAY = 86_400_000
OWN = Options(dictionary="file-week3")


@pytest.fixture
async def node(services):
    return await services(game_days=20, player_days=50)


@pytest.fixture
async def ada(node, players):
    (ada,) = await players(node, 1)
    await give(node, ada, "quokka")
    return ada


async def give(node, player, word):
    """`numbat` is never an answer, so only a copy of the first list holds it."""
    words = Dictionary.of("", [word], ["numbat"] if word == "quokka" else [])
    await node.dictionaries.publish_for(player.id, "file-week3", {6: words})


async def days_kept(node):
    """Until no backup holds the first list or its owner, or None if none does now."""
    ends = [
        record.expires_at or 10**15
        async for record in backup.dump(node.store)
        if b"numbat" in bytes(record.value) or record.kind == LOAN.name
    ]
    return round((max(ends) - node.store.now()) / DAY) if ends else None


async def test_it_expires_and_is_deleted_with_its_player(node, ada):
    assert await days_kept(node) == 50
    await node.deletion.delete(ada.id)
    assert await days_kept(node) is None


async def test_it_goes_when_later_lists_push_it_out(node, ada, monkeypatch):
    monkeypatch.setattr(dictionaries, "_FILES_KEPT", 2)
    await give(node, ada, "wombat")
    assert await days_kept(node) == 50
    await give(node, ada, "possum")
    assert await days_kept(node) is None


async def test_a_game_keeps_it_after_its_player_has_gone(node, services, ada, players):
    (bob,) = await players(node, 1)
    options = Options(mode="race", dictionary="file-week3", countdown=0)
    live = await node.games.create(ada, options)
    for player, command in (bob, protocol.Join), (ada, protocol.Start):
        await node.games.act(player, live, command(live.id))
    await node.deletion.delete(ada.id)
    other = await services(game_days=20)
    won = await other.games.act(bob, other.live_games.get(live.id), protocol.Guess("", "quokka"))
    assert (won.state.status, await days_kept(node)) == ("finished", 20)


async def test_a_challenge_keeps_it(node, ada):
    await node.setting.create(ada, protocol.NewChallenge("quokka", dictionary="file-week3"))
    await node.deletion.delete(ada.id)
    assert await days_kept(node) == 20


@pytest.mark.parametrize("words", [None, ["possum"]])
async def test_a_match_keeps_it_until_it_ends(node, ada, players, words):
    (bob,) = await players(node, 1)
    live = await node.matches.create(ada, protocol.NewMatch(settings=OWN, words=words))
    await node.matches.act(bob, live, protocol.JoinMatch(live.id))
    await node.deletion.delete(ada.id)
    assert await days_kept(node) == 20
    await node.matches.act(bob, live, protocol.EndMatch(live.id))
    assert await days_kept(node) == 0


async def test_a_copy_that_has_expired_stays_private_and_is_made_again(node, ada):
    words = await node.dictionaries.current("file-week3", None, ada.id)
    await node.store.remove(LOAN, words.hash)
    for player in ("bob", None):
        with pytest.raises(Forbidden):
            await node.dictionaries.require_owner(words, player)
    await node.games.create(ada, OWN)
    assert "numbat" in (await node.store.read(WORDS, words.hash)).guesses
